// Examples are fragments, and most of their variables are never bound. What such a name stands for is never sure.
import { posix } from 'node:path';
import type { Surroundings } from '../../codebase.js';
import { familyOf } from '../../files/kinds.js';
import { isPlaceholder } from '../../page/others.js';
import type { Family } from '../../table/declaration.js';
import type { Resolver } from './resolver.js';
import type { Thing } from './thing.js';

/** The package, one of its types, an instance that is named after one, or what the project's own code gives this name to. */
export async function guessThing(name: string, family: Family, resolver: Resolver): Promise<Thing | null> {
  if (isPlaceholder(name)) return null;
  const module = moduleNamed(name, family, resolver);
  const { project } = resolver;
  const typeName = name.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
  // Where the package `kiln` has a class `Kiln`, a `kiln` that is never imported may be either.
  if (module)
    return family === 'python' && (await project.table.typesNamed(typeName, family)).length > 0
      ? { ...module, isSure: false }
      : module;
  const instanceOf = async (type: string | undefined): Promise<Thing | null> => {
    const declared = type ? await project.table.typesNamed(type, family) : [];
    const kind = type === name ? 'type' : 'instance';
    return declared[0] ? { kind, name: declared[0].name, family, declared, isSure: false } : null;
  };
  return (
    (await instanceOf(typeName)) ??
    instanceOf(project.table.once(`custom ${family} ${name}`, () => customaryType(name, family, project)))
  );
}

function moduleNamed(name: string, family: Family, resolver: Resolver): Thing | null {
  const { manifests, table } = resolver.project;
  const own = manifests.find((one) => one.family === family && squeezed(one.name ?? '') === squeezed(name));
  if (family === 'python') {
    const module = resolver.imported(name, family);
    return module && { ...module, isSure: !!own };
  }
  if (own) {
    const module = resolver.imported(own.name!, family);
    return module && { ...module, name, isSure: family === 'go' && /^[a-z]/.test(name) };
  }
  const files =
    family === 'go' ? table.filesOf(family).filter((file) => posix.dirname(file.name) === name) : [];
  return files.length > 0 ? { kind: 'module', name, family, files, isSure: false } : null;
}

const squeezed = (text: string): string =>
  text
    .replace(/\/v\d+$/, '')
    .replace(/.*\/|[-_.]/g, '')
    .toLowerCase();

const SAMPLED_FILES = 12;

/** `Flask` for `app`, where the project's code and tests nearly always write `app = Flask(…)` or `app: Flask`. */
function customaryType(name: string, family: Family, { index, table }: Surroundings): string | undefined {
  // A large project gives every short name to many things.
  if (!/^[a-z]\w\w+$/.test(name) || table.isHuge) return undefined;
  const binding = new RegExp(
    String.raw`\b${name}(?: :?= (?:new |&)?(?=[\w.]+[({])|: ["']?| \*)(?:\w+\.)*([A-Z]\w+)\b(?!\.)`,
    'g',
  );
  const types = index
    .filesWith(name, (file) => familyOf(file.name) === family, SAMPLED_FILES)
    .flatMap(({ text }) => Array.from(text.matchAll(binding), (match) => match[1]!));
  const counts = new Map<string, number>();
  for (const type of types) counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts].find(([, count]) => count > 0.6 * types.length)?.[0];
}
