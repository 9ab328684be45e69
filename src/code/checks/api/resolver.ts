import { posix } from 'node:path';
import type { Surroundings } from '../../codebase.js';
import type { ProjectFile } from '../../files/project-file.js';
import { ANY, LOCAL, TOP, type Family } from '../../table/declaration.js';
import { isStandardBase } from '../../table/standard.js';
import { declaredIn, type Declared } from '../../table/table.js';
import type { Absence, Lookup, Thing } from './thing.js';

/** Imports that go further are a cycle. */
const DEEPEST = 12;
/** Code that makes names as it runs. */
const DYNAMIC =
  /\b(?:__getattr(?:ibute)?__|setattr|globals|locals|vars|exec)\(|\b__dict__\b|sys\.modules|__path__/;

/**
 * Follows names through the table. Python and Go say where each name comes from. JavaScript's exports are often
 * put together as it runs, so there a name is followed to every declaration of it.
 */
export class Resolver {
  constructor(readonly project: Surroundings) {}

  /** The module that an import names, if it is the project's. */
  imported(name: string, family: Family): Thing | null {
    const { table, manifests } = this.project;
    const module = (files: readonly ProjectFile[]): Thing | null =>
      files.length > 0 ? { kind: 'module', name, family, files, isSure: true } : null;
    if (family === 'python') return module([table.python.fileOf(name) ?? []].flat());
    const manifest = manifests.find((one) => one.family === family && `${name}/`.startsWith(`${one.name}/`));
    if (!manifest) return null;
    if (family === 'javascript') return module(table.filesOf(family));
    const folder = posix.join(posix.dirname(manifest.file.name), name.slice(manifest.name!.length));
    return module(table.filesOf(family).filter((file) => posix.dirname(file.name) === folder));
  }

  async member(owner: Thing, name: string, depth = 0): Promise<Lookup> {
    if (depth > DEEPEST || (owner.kind === 'function' && owner.family !== 'javascript')) return null;
    if (owner.kind === 'module') return this.inModule(owner, name, depth);
    if (owner.kind === 'result') return { kind: 'absent', isClosed: false, files: [], members: [] };
    const { types, isWhole } = await this.lineage(owner, depth);
    for (const type of types) {
      const declared = (await declaredIn(this.filesOf(type, name), name)).filter(
        (one) => one.owner === type.name,
      );
      if (declared.length > 0) return this.thingOf(declared, owner, depth);
    }
    const bodies = types.map(({ file, span }) => file.text.slice(span.start, span.end));
    if (bodies.some((body) => /\bdef __getattr(?:ibute)?__/.test(body))) return null;
    const isPlain = ({ file, span, bases, decorators }: Declared): boolean =>
      !DYNAMIC.test(file.text.slice(span.start, span.end)) &&
      !decorators?.length &&
      !bases?.some((base) => /^metaclass(?!.*ABCMeta)/.test(base));
    const files = types.flatMap((type) => this.filesOf(type));
    const members = await namesIn(files, (one) => types.some((type) => type.name === one));
    return {
      kind: 'absent',
      isClosed: isWhole && owner.family !== 'javascript' && types.every(isPlain),
      hasForeignBase: !isWhole,
      files,
      members,
    };
  }

  /** What calling it gives. */
  async result(callee: Thing): Promise<Thing | null> {
    const { name, family } = callee;
    if (callee.kind === 'type') return { ...callee, kind: 'instance' };
    if (callee.kind === 'function') {
      const [first] = callee.declared;
      const isOneType = callee.declared.every(({ type }) => type === undefined || type === first?.type);
      const chained = callee.declared.find(({ type }) => /^(?:this|Self)$/.test(type ?? ''));
      if (chained) return this.instanceOf({ ...chained, type: chained.owner }, callee, 0);
      if (first?.type) return isOneType ? this.instanceOf(first, callee, 0) : null;
      if (family === 'javascript' && /^[A-Z]/.test(name)) return { ...callee, kind: 'instance' };
    }
    return family === 'javascript' && callee.kind !== 'instance'
      ? { kind: 'result', name, family, isSure: false }
      : null;
  }

  /** The functions that calling it may run. */
  async callees(thing: Thing): Promise<readonly Declared[]> {
    if (thing.kind === 'function') return thing.declared;
    if (thing.kind !== 'type') return [];
    // A name alone does not tell which of several classes is meant.
    if (!thing.isSure && thing.declared.length > 1) {
      const each = await Promise.all(
        thing.declared.map((one) => this.callees({ ...thing, declared: [one] })),
      );
      return each.some(({ length }) => length === 0) && thing.family === 'python' ? [] : each.flat();
    }
    const name = thing.family === 'python' ? '__init__' : 'constructor';
    const { types } = await this.lineage(thing, 0);
    if (types.some(({ file, span }) => file.text.slice(span.start, span.end).includes('def __new__')))
      return [];
    for (const type of types) {
      const found = (await declaredIn([type.file], name)).filter(({ owner }) => owner === type.name);
      if (type.kind === 'function' || found.length > 0) return type.kind === 'function' ? [type] : found;
      // The constructor is made by a decorator, or comes from one of several bases.
      if (type.decorators?.length || (type.bases?.length ?? 0) > 1) break;
    }
    return [];
  }

  /** The other functions that may run in a function's place. A subclass may take more than the method that it overrides. */
  async namesakes(thing: Thing): Promise<Declared[]> {
    if (thing.kind !== 'function') return [];
    if (thing.isSure && (thing.family !== 'javascript' || thing.declared.every(({ owner }) => owner === TOP)))
      return [];
    const all = await this.project.table.named(thing.name, thing.family);
    return all.filter(({ kind, owner }) => kind === 'function' && owner !== LOCAL);
  }

  private async declaredMember(owner: Thing, name: string, depth: number): Promise<Thing | null> {
    const found = await this.member(owner, name, depth);
    return found?.kind === 'absent' ? null : found;
  }

  private async inModule(module: Thing & { kind: 'module' }, name: string, depth: number): Promise<Lookup> {
    const { family, files } = module;
    const { table } = this.project;
    if (family === 'javascript') {
      const all = (await table.named(name, family)).filter(({ owner }) => owner !== LOCAL);
      const isShaped = ({ kind, type }: Declared): boolean => kind !== 'value' || type !== undefined;
      const top = all.filter((one) => (one.owner === TOP || one.owner === ANY) && isShaped(one));
      const types = top.filter(({ kind }) => kind === 'type');
      const declared = module.isSure ? (types.length > 0 ? types : top) : all.filter(isShaped);
      if (declared.length > 0) return this.thingOf(declared, module, depth);
      return { kind: 'absent', isClosed: false, files: [], members: [] };
    }
    const file = files[0]!;
    const inner =
      family === 'python' ? this.imported(`${table.python.moduleOf(file.name)}.${name}`, family) : null;
    const declared = (
      await declaredIn(
        files.filter(({ text }) => text.includes(name)),
        name,
      )
    ).filter(({ owner }) => owner === TOP);
    const thing = declared.length > 0 ? await this.thingOf(declared, module, depth) : undefined;
    // Where a package has a module and another thing of one name, a document may mean either.
    if (inner)
      return thing === undefined ||
        thing?.kind === 'module' ||
        declared.every((one) => !one.imports?.module.replace(/^\.+/, ''))
        ? { ...inner, isSure: module.isSure }
        : null;
    if (thing !== undefined) return thing;
    const beside = table.python.namesBeside(file);
    if (beside.includes(name) || table.python.hasFolder(file, name) || !(await file.declarations()))
      return null;
    let isClosed = table.once(`static ${file.name}`, () => !DYNAMIC.test(file.text));
    for (const star of await declaredIn([file], '*')) {
      const source = this.imported(table.python.resolve(star.imports!.module, file), family);
      const found = source && (await this.member(source, name, depth + 1));
      if (found?.kind !== 'absent') return found;
      isClosed &&= found.isClosed;
    }
    return {
      kind: 'absent',
      isClosed,
      files,
      members: [...beside, ...(await namesIn(files, (owner) => owner === TOP))],
    } satisfies Absence;
  }

  private async thingOf(declared: readonly Declared[], owner: Thing, depth: number): Promise<Thing | null> {
    const { family, isSure } = owner;
    const first = declared[0]!;
    const { name, kind, imports, file } = first;
    if (declared.some((other) => other.kind !== kind) && !(family === 'javascript' && kind === 'function'))
      return null;
    if (kind === 'value') return this.instanceOf(first, owner, depth);
    if (kind !== 'import')
      return {
        kind,
        name,
        family,
        declared: declared.filter((one) => one.kind === kind),
        isSure,
        isUnbound: owner.kind === 'type',
      };
    if (declared.some((other) => other.imports?.module !== imports!.module)) return null;
    const source = this.imported(this.project.table.python.resolve(imports!.module, file), family);
    const isOfItself = source?.kind === 'module' && source.files[0] === file;
    const found =
      source && imports!.name
        ? isOfItself
          ? this.imported(`${source.name}.${imports!.name}`, family)
          : await this.declaredMember(source, imports!.name, depth + 1)
        : source;
    return found && { ...found, isSure };
  }

  /** The value may be of a subtype, so its members are never sure. */
  private async instanceOf(
    { type, file }: Declared,
    { family }: Thing,
    depth: number,
  ): Promise<Thing | null> {
    const declared = type ? await this.typeIn(file, type, family, depth) : [];
    return declared[0]
      ? { kind: 'instance', name: declared[0].name, family, declared, isSure: family === 'go' }
      : null;
  }

  /** The types that `written` means in a file. */
  private async typeIn(
    file: ProjectFile,
    written: string,
    family: Family,
    depth: number,
  ): Promise<readonly Declared[]> {
    if (!/^[\w$.]+$/.test(written)) return [];
    if (family === 'javascript') return this.project.table.typesNamed(written.split('.').at(-1)!, family);
    let found: Thing | null = {
      kind: 'module',
      name: '',
      family,
      files: family === 'go' ? this.packageOf(file) : [file],
      isSure: true,
    };
    for (const part of written.split('.'))
      found = found && (await this.declaredMember(found, part, depth + 1));
    return found?.kind === 'type' ? found.declared : [];
  }

  /** A type and its bases, nearest first. It is not whole if one of them is a dependency's. */
  private async lineage(
    { declared, family }: Thing & { declared: readonly Declared[] },
    depth: number,
  ): Promise<{ types: Declared[]; isWhole: boolean }> {
    const types = [...declared];
    // `declare module` only adds to a dependency's type.
    let isWhole = !types.some(({ file }) => family === 'javascript' && file.text.includes('declare module'));
    for (const type of types) {
      for (const base of type.bases ?? []) {
        if (/^\w+ ?=/.test(base)) continue;
        const found = await this.typeIn(type.file, base, family, depth + 1);
        const others = found.filter(
          (one) => !types.some(({ file, span }) => file === one.file && span === one.span),
        );
        if (found.length === 0 || (base.endsWith(type.name) && others.length === 0))
          isWhole &&= isStandardBase(base);
        types.push(...others);
      }
    }
    return { types, isWhole };
  }

  /** Go's methods may stand in any file of the package. */
  private filesOf({ file }: Declared, holding = ''): ProjectFile[] {
    return (file.name.endsWith('.go') ? this.packageOf(file) : [file]).filter(({ text }) =>
      text.includes(holding),
    );
  }

  private packageOf({ name }: ProjectFile): ProjectFile[] {
    return this.project.table
      .filesOf('go')
      .filter((file) => posix.dirname(file.name) === posix.dirname(name));
  }
}

async function namesIn(
  files: readonly ProjectFile[],
  isOwner: (owner: string) => boolean,
): Promise<string[]> {
  const names: string[] = [];
  for (const file of new Set(files)) {
    for (const [name, all] of (await file.declarations())?.declarations ?? [])
      if (all.some(({ owner }) => isOwner(owner))) names.push(name);
  }
  return names;
}
