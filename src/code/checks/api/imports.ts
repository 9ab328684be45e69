// What a JavaScript example imports: the package, a path inside it, and the names that its entry point exports.
import { posix } from 'node:path';
import type { Surroundings } from '../../codebase.js';
import type { Manifest } from '../../files/manifests.js';
import { Spellings } from '../../files/spellings.js';
import { isCall, type Chain, type Name } from '../../page/chain.js';
import { isPlaceholder } from '../../page/others.js';
import { isStandardMember } from '../../table/standard.js';
import type { StaleReference } from '../outcome.js';

export async function wrongImport({ root, steps }: Chain, project: Surroundings): Promise<StaleReference[]> {
  const packages = project.manifests.filter(({ family, name }) => family === 'javascript' && name);
  const own = packages.find(({ name }) => `${root.text}/`.startsWith(`${name}/`));
  if (!own) return misnamedPackage(root, packages, project);
  if (root.text !== own.name) return missingSubpath(root, own, project);
  const [first] = steps;
  return first && !isCall(first) ? unexported(first, own, project) : [];
}

/** A package that the project knows nothing of, with nearly the name of the project or of one that it needs. */
function misnamedPackage(
  { text, span }: Name,
  packages: readonly Manifest[],
  { index, table }: Surroundings,
): StaleReference[] {
  if (!/^[@a-z]/.test(text) || isPlaceholder(text)) return [];
  const known = table.once(
    `packages ${packages[0]?.file.name}`,
    () =>
      new Spellings(
        packages.flatMap(({ name, requirements }) => [name!, ...requirements.map((one) => one.name)]),
      ),
  );
  const replacement = known.has(text) ? undefined : known.nearestTo(text);
  // A plug-in adds a word to its host's name.
  if (!replacement || text.includes(replacement) || replacement.includes(text) || index.codeHolds(text))
    return [];
  return [{ span, message: `The project does not depend on "${text}".`, replacement, isGuess: true }];
}

const ENDINGS = ['', '.js', '.cjs', '.mjs', '.json', '.ts', '.tsx', '.d.ts', '.node'];

async function missingSubpath(
  { text, span }: Name,
  own: Manifest,
  project: Surroundings,
): Promise<StaleReference[]> {
  const subpath = `.${text.slice(own.name!.length)}`;
  if (isPlaceholder(subpath) || /[^\w./-]|\.\./.test(subpath)) return [];
  const stale = { span, message: `The package has no entry point "${subpath}".` };
  if (own.isSealed) {
    const isOpen = [...own.entryPoints.keys()].some((key) =>
      /\*|\/$/.test(key) ? subpath.startsWith(key.split('*')[0]!) : key === subpath,
    );
    const alike = new Spellings(own.entryPoints.keys()).nearestTo(subpath);
    return isOpen ? [] : [{ ...stale, replacement: alike && own.name + alike.slice(1) }];
  }
  // A checkout may be published from a folder that its build makes, so the path may stand at any depth.
  for (const ending of [...ENDINGS, '/index.js', '/index.ts']) {
    const tail = subpath.slice(2) + ending;
    if (project.paths.endingIn(tail).length > 0 || (await project.exists(inPackage(tail, own)))) return [];
  }
  return [{ ...stale, isGuess: true }];
}

/** Code that exports more names than it spells out. */
const OPEN =
  /\bexport (?:type )?\* from|\bexport =|__export|\bexports\[|\(\s*(?:module\.)?exports\s*[,)]|\bmodule\.exports\s*=(?!\s*\{)|= *(?:module\.)?exports\b|^\s*\.\.\.|\{ ?\.\.\./m;

/** A name that the project has somewhere, and that none of the package's entry files so much as mentions. */
function unexported({ text, span }: Name, own: Manifest, { index }: Surroundings): StaleReference[] {
  if (isStandardMember(text, 'javascript') || !index.hasName(text)) return [];
  const paths = own.entryPoints.get('.') ?? [];
  const files = paths.map((path) =>
    [...ENDINGS, '/index.js'].map((ending) => index.fileNamed(inPackage(path + ending, own))).find(Boolean),
  );
  const types = paths.map((path) => index.fileNamed(inPackage(path.replace(/\.([cm]?)js$/, '.d.$1ts'), own)));
  const isClosed = files.every((file) => file && /\bexports?\b/.test(file.text));
  const mayExport = [...files, ...types].some(
    (file) => file && (file.text.includes(text) || OPEN.test(file.text)),
  );
  return isClosed && !mayExport && files.length > 0
    ? [{ span, message: `The project exports no "${text}".`, isGuess: true }]
    : [];
}

const inPackage = (path: string, { folder }: Manifest): string => posix.join(folder, path);
