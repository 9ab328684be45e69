import { escapeRegExp } from '../../core/regexp.js';
import { lastAtOrBefore } from '../../core/positions.js';
import { familyOf, grammarOf } from '../files/kinds.js';
import type { PathTree } from '../files/path-tree.js';
import type { ProjectFile } from '../files/project-file.js';
import type { ProjectIndex } from '../files/project-index.js';
import { Spellings } from '../files/spellings.js';
import { ANY, LOCAL, TOP, type Declaration, type Family } from './declaration.js';
import { PythonModules } from './python-modules.js';

export interface Declared extends Declaration {
  readonly file: ProjectFile;
}

/** What the product declares, apart from its tests and examples. A file is parsed when a name first leads to it. */
export class DeclarationTable {
  readonly python: PythonModules;
  private readonly answers = new Map<string, unknown>();

  constructor(
    private readonly index: ProjectIndex,
    paths: PathTree,
  ) {
    this.python = new PythonModules(index, paths);
  }

  get hasCode(): boolean {
    return this.once('code', () =>
      this.index.all().some(({ hasSettings, name }) => hasSettings && name !== '.maieutic.json'),
    );
  }

  get isLarge(): boolean {
    return this.size > 60;
  }

  get isHuge(): boolean {
    return this.size > 300;
  }

  /** In files of code. */
  private get size(): number {
    return this.once(
      'size',
      () => this.index.all().filter((file) => file.hasSettings && grammarOf(file.name)).length,
    );
  }

  /** The product's code in one language. */
  filesOf(family: Family): ProjectFile[] {
    return this.once(`files ${family}`, () =>
      this.index.all().filter((file) => familyOf(file.name) === family && this.isOwn(file)),
    );
  }

  /** Every declaration of a name, whoever owns it. Python's imports of it may be left out. */
  named(name: string, family: Family): Promise<Declared[]> {
    return this.once(`named ${family} ${name}`, () => {
      // Most files that have a word only use it, and need not be parsed.
      const word = escapeRegExp(name);
      const declaration = new RegExp(
        family === 'python' ? `(?:def|class) ${word}\\b|\\b${word}(?: = |: \\w)` : word,
      );
      const files = this.filesWith(name).filter(
        (file) => familyOf(file.name) === family && declaration.test(file.text),
      );
      return declaredIn(files, name);
    });
  }

  /** The classes, interfaces, structs and constructor functions of a name. */
  typesNamed(name: string, family: Family): Promise<Declared[]> {
    return this.once(`types ${family} ${name}`, async () => {
      const opening = new RegExp(`\\b(?:class|interface|function|type) +${escapeRegExp(name)}\\b`);
      const files = this.filesWith(name).filter(
        (file) => familyOf(file.name) === family && opening.test(file.text),
      );
      const isConstructor = family === 'javascript' && /^[A-Z]/.test(name);
      return (await declaredIn(files, name)).filter(
        ({ kind }) => kind === 'type' || (isConstructor && kind === 'function'),
      );
    });
  }

  /** Whether anything may have a member of this name. A file that is not parsed declares each of its words. */
  declares(name: string): Promise<boolean> {
    return this.once(`declares ${name}`, () =>
      this.someFile(name, async (file) => {
        const found = await file.declarations();
        return (
          !found ||
          found.strings.has(name) ||
          !!found.declarations.get(name)?.some(({ owner }) => owner !== LOCAL)
        );
      }),
    );
  }

  /** Whether the product has this word outside its comments. */
  uses(name: string): Promise<boolean> {
    return this.once(`uses ${name}`, () => this.someFile(name, (file) => isUsedIn(file, name)));
  }

  /** Whether JavaScript reads or declares a property of this name. A variable of that name is none. */
  hasProperty(name: string): Promise<boolean> {
    const read = (file: ProjectFile): Promise<boolean> => isUsedIn(file, name, /(?:\.|[{,]\s*)$/);
    return this.once(
      `property ${name}`,
      async () => (await this.someFile(name, read)) || this.declares(name),
    );
  }

  /** A file of types may spell a string out as a key. */
  hasString(name: string): Promise<boolean> {
    return this.someFile(
      name,
      async (file) =>
        /\.d\.[cm]?ts$/.test(file.name) || ((await file.declarations())?.strings.has(name) ?? true),
    );
  }

  /** Whether Python could import this name: it is a module of the product's, or its code imports or offers it. */
  async isImportable(name: string): Promise<boolean> {
    if (this.python.fileOf(name) || this.filesWith(name, COMMON + 1).length > COMMON) return true;
    return (await declaredIn(this.filesWith(name), name)).some(({ owner }) => owner === TOP);
  }

  /** Whether some string starts with this dotted name. */
  hasStringFrom(dotted: string): boolean {
    const files = this.filesWith(dotted.split('.').at(-1)!);
    return files.some(({ text }) => text.includes(`"${dotted}`) || text.includes(`'${dotted}`));
  }

  /** Whether the code has a string such as `"validate_" + name`, from which it may make this name. */
  mayCompose(name: string): boolean {
    const start = /^[a-z]+_(?=[a-z]+$)/.exec(name)?.[0] ?? '';
    const opening = new RegExp(`['"\`]${start}(?:['"] ?\\+|%s|\\$?\\{)`);
    return this.filesWith(start).some(({ text }) => opening.test(text));
  }

  /** Whether code outside a class sets this attribute on some object. */
  async isSetFromOutside(name: string): Promise<boolean> {
    const setters = this.filesWith(name).filter(({ text }) => text.includes(`.${name} =`));
    return (await declaredIn(setters, name)).some(({ owner }) => owner === ANY);
  }

  /** The flags that are spelt out, with their dashes. */
  flags(): Promise<Set<string>> {
    return this.once('flags', async () => {
      const flags = new Set<string>();
      for (const file of this.index.all()) {
        if (
          !grammarOf(file.name) ||
          !this.isOwn(file) ||
          !/['"](?:-\w,? )?--\w|\b(?:long|p?flag|Flags\(\))[.,()]/.test(file.text)
        )
          continue;
        for (const flag of (await file.declarations())?.flags ?? []) flags.add(flag);
      }
      return flags;
    });
  }

  /** Of every word in the code. */
  get spellings(): Spellings {
    return this.once('spellings', () => new Spellings(this.index.names()));
  }

  /** The words of the product's code of which `name` may be a mistyping. */
  slipsOf(name: string): Promise<string[]> {
    return this.once(`slips ${name}`, async () => {
      const slips: string[] = [];
      for (const other of this.spellings.slipsOf(name).slice(0, 5))
        if (await this.uses(other)) slips.push(other);
      return slips;
    });
  }

  /** A package may ship a folder such as `testing` as part of its API. */
  private isOwn(file: ProjectFile): boolean {
    return (
      file.hasSettings || (!file.isProse && (file.isProduct || this.python.moduleOf(file.name) !== undefined))
    );
  }

  private filesWith(name: string, limit?: number): ProjectFile[] {
    return this.index.filesWith(name, (file) => this.isOwn(file), limit);
  }

  private async someFile(name: string, test: (file: ProjectFile) => Promise<boolean>): Promise<boolean> {
    const files = this.filesWith(name, COMMON + 1);
    if (files.length > COMMON || this.index.hides(name) || name.includes('$')) return true;
    for (const file of files) if (await test(file)) return true;
    return false;
  }

  /** Keeps an answer until a file changes. */
  once<T>(question: string, answer: () => T): T {
    if (!this.answers.has(question)) this.answers.set(question, answer());
    return this.answers.get(question) as T;
  }
}

/** A word that more files have is taken to be declared in one of them, which spares parsing them. */
const COMMON = 25;

export async function declaredIn(files: readonly ProjectFile[], name: string): Promise<Declared[]> {
  const found: Declared[] = [];
  for (const file of files) {
    for (const one of (await file.declarations())?.declarations.get(name) ?? []) found.push({ ...one, file });
  }
  return found;
}

/** Whether a file has the word outside its comments; with `lead`, only after such text. */
export async function isUsedIn(file: ProjectFile, name: string, lead = /$/): Promise<boolean> {
  if (!file.text.includes(name)) return false;
  const comments = (await file.declarations())?.comments ?? [];
  const starts = comments.map(({ start }) => start);
  for (const { index } of file.text.matchAll(new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, 'g'))) {
    const comment = comments[lastAtOrBefore(starts, index)];
    const isInComment = !!comment && comment.start <= index && index < comment.end;
    if (!isInComment && lead.test(file.text.slice(Math.max(0, index - 40), index))) return true;
  }
  return false;
}
