import { addTo } from '../../core/multimap.js';
import type { Span } from '../../core/places.js';
import type { ProjectFile } from './project-file.js';
import type { Family } from '../table/declaration.js';

/** What a package says of itself. */
export interface Manifest {
  readonly file: ProjectFile;
  /** The path of its folder with a closing slash, or "" at the root. */
  readonly folder: string;
  readonly name?: string;
  readonly family?: Family;
  /** Its `owner/name` on GitHub, in lower case. */
  readonly repository?: string;
  readonly version?: Requirement;
  /** The platforms that it runs on, and the packages that it needs. */
  readonly requirements: readonly Requirement[];
  /** The files that each import of an npm package may lead to, by its subpath: ".", "./extra" or "./lib/*". */
  readonly entryPoints: ReadonlyMap<string, readonly string[]>;
  /** Its `exports` field refuses every other subpath. */
  readonly isSealed: boolean;
  readonly scripts: readonly string[];
  readonly commands: readonly string[];
  /** Whether it was made to be published, and so may have been unpacked without the rest of its repository. */
  readonly isPublished: boolean;
}

export interface Requirement {
  readonly name: string;
  readonly isPlatform: boolean;
  /** As written, such as `^18.2 || >=20`. */
  readonly range: string;
  readonly span: Span;
}

export function isManifest(name: string): boolean {
  return /(?:^|\/)(?:package\.json|pyproject\.toml|Cargo\.toml|setup\.(?:py|cfg)|go\.mod|pom\.xml)$/.test(
    name,
  );
}

export async function readManifest(file: ProjectFile): Promise<Manifest> {
  const entries = (await file.entries()).map(({ keys, value, span }) => ({
    key: keys.join('/').replace(/^(?:project|(?:workspace\/)?package|tool\/poetry)\//, ''),
    range: String(value),
    span,
  }));
  const under = (pattern: RegExp, isPlatform = false): Requirement[] =>
    entries.flatMap(({ key, range, span }) => {
      const name = pattern.exec(key)?.[1];
      return name ? [{ name, isPlatform: isPlatform || name === 'python', range, span }] : [];
    });
  const name =
    under(/^(name)$/)[0]?.range ?? /^(?:\s*name ?= ?["']?|module )([\w./-]+)/m.exec(file.text)?.[1];
  return {
    file,
    folder: file.name.replace(/[^/]*$/, ''),
    name,
    family: FAMILIES.find(([ending]) => ending.test(file.name))?.[1],
    repository: GITHUB.exec(
      under(/^(repository(?:\/url)?|urls\/(?:source|repository))$/i)[0]?.range ?? name ?? '',
    )?.[1]?.toLowerCase(),
    version: under(/^(version)$/)[0],
    requirements: [
      ...under(/^engines\/(.+)/, true),
      ...under(/^(?:peerD|d)ependencies\/(.+?)(?:\/version)?$/),
      ...WRITTEN.flatMap((written) => writtenIn(file, written)),
    ],
    entryPoints: await entryPointsOf(file),
    isSealed: entries.some(({ key }) => /^exports\b/.test(key)),
    scripts: under(/^scripts\/(.+)/).map((script) => script.name),
    commands: [
      ...under(/^bin\/(.+)/).map((command) => command.name),
      ...(file.name.endsWith('.json') ? [] : under(/^scripts\/(.+)/).map((command) => command.name)),
      ...(name && (under(/^(bin)$/).length > 0 || /^[^#]*\bclap\b/m.test(file.text)) ? [name] : []),
      ...Array.from(file.text.matchAll(COMMAND), (match) => match[1] ?? match[2]!),
    ],
    isPublished: entries.some(({ key }) => /^repository\b/.test(key)) || /"files"\s*:/.test(file.text),
  };
}

async function entryPointsOf(file: ProjectFile): Promise<Map<string, string[]>> {
  const points = new Map<string, string[]>();
  const add = (subpath: string, target: unknown): void => {
    if (typeof target === 'string') addTo(points, subpath, target);
    else if (typeof target === 'object' && target !== null)
      for (const [key, inner] of Object.entries(target)) add(key.startsWith('.') ? key : subpath, inner);
  };
  if (!file.name.endsWith('package.json') || (await file.entries()).length === 0) return points;
  const { exports, main, module, types, typings } = JSON.parse(file.text) as Record<string, unknown>;
  add('.', [exports ?? main ?? 'index.js', module, types, typings]);
  return points;
}

/** An entry point of setuptools, or a binary of Cargo. */
const COMMAND = /(?<![\w.-])([\w-]+) ?= ?[\w.]+:\w|\[\[bin\]\]\s+(?:path.*\s+)?name = "([\w-]+)/g;

const GITHUB = /(?:github\.com[/:]|^github:|^)([\w-]+\/[\w.-]+?)(?:\.git|\/v\d+|\/)?$/;

const FAMILIES: readonly (readonly [RegExp, Family])[] = [
  [/package\.json$/, 'javascript'],
  [/pyproject\.toml$|setup\.\w+$/, 'python'],
  [/go\.mod$/, 'go'],
];

/** Requirements that stand in lists, or in formats that have a line for them and need no parser. */
const WRITTEN: readonly (readonly [file: RegExp, line: RegExp, platform?: string])[] = [
  [
    /\.(?:toml|py|cfg)$/,
    /^[ \t]*(?:requires-python|python_requires) *= *["']?(?<range>[^"'\r\n]+)/gm,
    'python',
  ],
  [/pyproject\.toml$|setup\.py$/, /["'](?<name>[A-Za-z][\w.-]*)(?:\[[\w,]+\])? ?(?<range>[>~=]= ?\d[\d.]*)/g],
  [/Cargo\.toml$/, /^rust-version *= *"(?<range>[^"]+)/gm, 'rust'],
  [/go\.mod$/, /^go (?<range>[\d.]+)/gm, 'go'],
  [
    /pom\.xml$/,
    /<(?:maven\.compiler\.(?:release|target)|java\.version|release)>(?:1\.)?(?<range>\d+)</g,
    'java',
  ],
];

function writtenIn(
  { name, text }: ProjectFile,
  [file, line, platform]: (typeof WRITTEN)[number],
): Requirement[] {
  return [...(file.test(name) ? text.matchAll(line) : [])].map(({ 0: written, index, groups = {} }) => ({
    name: platform ?? groups.name ?? '',
    isPlatform: platform !== undefined,
    range: groups.range ?? '',
    span: { start: index, end: index + written.length },
  }));
}
