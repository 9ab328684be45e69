import { escapeRegExp } from '../../core/regexp.js';
import { termsOf } from '../../language/terms.js';
import { Turns } from '../../system/turns.js';
import type { ProjectFile } from './project-file.js';

interface Word {
  readonly text: string;
  readonly terms: readonly string[];
  /** The files that hold each of its terms, which spares looking them up for every file. */
  holders: readonly Set<ProjectFile>[];
  /** The last reading of a file that met it. */
  metIn: number;
  /** How many files have it, without prose and with. */
  inCode: number;
  inAll: number;
}

/** Which files hold which words. It parses nothing, so adding a file costs one pass over its text. */
export class ProjectIndex {
  /** The length of all its files together. */
  characters = 0;
  /** Goes up with every change. */
  version = 0;
  private sorted?: { readonly version: number; readonly files: readonly ProjectFile[] };
  private readonly byName = new Map<string, ProjectFile>();
  private readonly files = new Map<string, ProjectFile>();
  private readonly filesByTerm = new Map<string, Set<ProjectFile>>();
  private readonly words = new Map<string, Word>();
  private readonly wordsByFile = new WeakMap<ProjectFile, readonly Word[]>();
  /** How many times each word stands under a mask. Such a word is the project's, but is never offered. */
  private readonly hiddenWords = new Map<string, number>();
  private readonly additions = new Turns();
  private readings = 0;

  /** Pauses while it reads the file, which then takes the place of its older version in one step. */
  add(file: ProjectFile, pause: () => Promise<void>): Promise<void> {
    return this.additions.take(async () => {
      const words = await this.wordsIn(file.text, pause);
      this.remove(file.path);
      this.files.set(file.path, file);
      this.byName.set(file.name, file);
      this.version++;
      this.characters += file.text.length;
      this.wordsByFile.set(file, words);
      this.countHidden(file, 1);
      for (const word of words) this.countIn(word, file);
    });
  }

  remove(path: string): void {
    const file = this.files.get(path);
    if (!file) return;
    this.files.delete(path);
    this.byName.delete(file.name);
    this.version++;
    this.characters -= file.text.length;
    this.countHidden(file, -1);
    for (const word of this.wordsByFile.get(file)!) this.countOut(word, file);
  }

  fileAt(path: string): ProjectFile | undefined {
    return this.files.get(path);
  }

  /** By its path from the root. */
  fileNamed(name: string): ProjectFile | undefined {
    return this.byName.get(name);
  }

  /** The accepted files other than prose that have this very word, up to `limit` of them. */
  filesWith(name: string, accept: (file: ProjectFile) => boolean, limit = Infinity): ProjectFile[] {
    const word = this.words.get(name);
    const found: ProjectFile[] = [];
    if (!word?.inCode) return found;
    const [rarest, ...others] = word.holders.toSorted((a, b) => a.size - b.size);
    for (const file of rarest ?? this.files.values()) {
      const mayHold = !file.isProse && others.every((files) => files.has(file)) && accept(file);
      const isHeld = mayHold && this.wordsByFile.get(file)!.includes(word);
      if (isHeld && found.push(file) === Math.min(limit, word.inCode)) break;
    }
    return found.sort(byPath);
  }

  hides(name: string): boolean {
    return this.hiddenWords.has(name);
  }

  /** In the order of their paths, since files are added in the order in which they happen to be read. */
  all(): readonly ProjectFile[] {
    if (this.sorted?.version !== this.version)
      this.sorted = { version: this.version, files: [...this.files.values()].sort(byPath) };
    return this.sorted.files;
  }

  /** Whether anything but prose has this very word. */
  hasName(name: string): boolean {
    return (this.words.get(name)?.inCode ?? 0) > 0 || this.hiddenWords.has(name);
  }

  /** Whether anything but prose has this text, which may be several words, other than inside a longer name. */
  codeHolds(text: string): boolean {
    const whole = new RegExp(String.raw`(?<!\w)${escapeRegExp(text)}(?![\w-])`);
    const mayBeHidden = text.match(WORD)?.every((word) => this.hiddenWords.has(word));
    return [
      ...this.filesWithAll(termsOf(text)),
      ...(mayBeHidden ? this.all().filter(({ hidden }) => whole.test(hidden)) : []),
    ].some((file) => !file.isProse && (whole.test(file.hidden) || whole.test(file.text)));
  }

  names(): string[] {
    return [...this.words.values()].filter(({ inCode }) => inCode > 0).map(({ text }) => text);
  }

  /** Rare terms weigh more, and one that no file has weighs most. */
  weightOf(term: string): number {
    return Math.log(1 + (this.files.size + 1) / ((this.filesByTerm.get(term)?.size ?? 0) + 1));
  }

  filesWithAll(terms: readonly string[]): ProjectFile[] {
    const [rarest = [], ...others] = terms
      .map((term) => this.filesByTerm.get(term) ?? new Set<ProjectFile>())
      .sort((a, b) => a.size - b.size);
    return [...rarest].filter((file) => others.every((files) => files.has(file)));
  }

  /** The accepted files that have any of the terms, those with the greatest weight of them first. */
  search(terms: readonly string[], accept: (file: ProjectFile) => boolean, limit: number): ProjectFile[] {
    const scores = new Map<ProjectFile, number>();
    for (const term of new Set(terms)) {
      const weight = this.weightOf(term);
      for (const file of this.filesByTerm.get(term) ?? [])
        if (scores.has(file) || accept(file)) scores.set(file, (scores.get(file) ?? 0) + weight);
    }
    return [...scores]
      .sort(([a, x], [b, y]) => y - x || byPath(a, b))
      .slice(0, limit)
      .map(([file]) => file);
  }

  private async wordsIn(whole: string, pause: () => Promise<void>): Promise<Word[]> {
    const metIn = ++this.readings;
    const found: Word[] = [];
    const fresh = new Set<string>();
    const take = (text: string): void => {
      const word = this.words.get(text);
      if (word ? word.metIn === metIn : text.length > 64 || fresh.has(text)) return;
      if (word) word.metIn = metIn;
      else fresh.add(text);
      found.push(word ?? { text, terms: termsOf(text), holders: [], metIn, inCode: 0, inAll: 0 });
    };
    for (const [stretch] of whole.matchAll(STRETCH)) {
      await pause();
      stretch.match(WORD)?.forEach(take);
    }
    return found;
  }

  private countIn(word: Word, file: ProjectFile): void {
    if (!file.isProse) word.inCode++;
    if (word.inAll++ === 0) {
      this.words.set(word.text, word);
      for (const term of word.terms) if (!this.filesByTerm.has(term)) this.filesByTerm.set(term, new Set());
      word.holders = word.terms.map((term) => this.filesByTerm.get(term)!);
    }
    for (const files of word.holders) files.add(file);
  }

  private countOut(word: Word, file: ProjectFile): void {
    if (!file.isProse) word.inCode--;
    if (--word.inAll === 0) this.words.delete(word.text);
    for (const [index, files] of word.holders.entries())
      if (files.delete(file) && files.size === 0) this.filesByTerm.delete(word.terms[index]!);
  }

  private countHidden({ hidden, isProse }: ProjectFile, change: 1 | -1): void {
    for (const word of (!isProse && hidden.match(WORD)) || []) {
      const count = (this.hiddenWords.get(word) ?? 0) + change;
      if (count > 0) this.hiddenWords.set(word, count);
      else this.hiddenWords.delete(word);
    }
  }
}

const byPath = (a: ProjectFile, b: ProjectFile): number => (a.path < b.path ? -1 : 1);

const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
/** What is read between pauses. It ends where a word does. */
const STRETCH = /.{1,16000}[\p{L}\p{N}_]*/gsu;
