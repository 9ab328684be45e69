import type { Mention } from '../../documents/document.js';
import { wordsOf } from '../../language/terms.js';
import { nearestTo } from './near-miss.js';
import type { StaleReference, Surroundings } from './outcome.js';
import type { Page } from './page.js';

/** Scripts, command-line options and imports that a document's code uses and the project lacks. */
export function staleCommands(page: Page, project: Surroundings): StaleReference[] {
  const inline = page.lines
    .filter((line) => line.isAboutNow && !/\b(?:like|example|such as|your)\b/i.test(line.sentence.text))
    .flatMap(({ mentions }) => mentions.filter(({ kind }) => kind === 'code'));
  const blocks = page.document.mentions.filter(({ kind }) => kind === 'code-block');
  const uses = (pattern: RegExp, mentions: readonly Mention[] = [...inline, ...blocks]): Use[] =>
    mentions.flatMap(({ span }) =>
      [...page.document.text.slice(span.start, span.end).matchAll(pattern)].map((match) => ({
        match,
        offset: span.start,
      })),
    );
  const own = project.manifests.flatMap(({ name }) => name ?? []);
  const commands = project.manifests.flatMap((manifest) => manifest.commands);
  const invocations = uses(/(?<=^|[\n`])[ \t]*(?:[$>] )?(?:npx )?([\w-]+) ([^\n|;&#`]*)/dg).filter(
    ({ match }) => commands.includes(match[1] ?? ''),
  );
  const imports = [
    ...uses(
      /\b(?:import|const) (?:type )?(?:\w+, )?\{(?<names>[^{}]{1,400})\} (?:from |= require\()['"](?<from>[^'"]+)/dg,
      blocks,
    ),
    ...uses(/\bfrom (?<from>\w+)[\w.]* import (?<names>[\w, ]+)/dg, blocks),
  ].filter(({ match }) =>
    own.some((name) => name.replaceAll('-', '_') === match.groups?.from?.replaceAll('-', '_')),
  );
  return [
    ...uses(
      /(?<=^(?:`*|<code>|[ \t]*)(?:[$>] )?|&& )(?:npm|pnpm|yarn) run(?:-script)? (?:-s |--silent )?(\w[\w:.-]*\w)(?![\w:<*-])/dgm,
    ).flatMap((use) => staleScript(use, page, project)),
    ...invocations
      .flatMap((use) => wordsIn(use, use.match.indices?.[2], /(?<=^| )(?<! -- .*)--[a-z][\w-]+/g))
      .flatMap((word) => staleOption(word, project)),
    ...imports
      .flatMap((use) => wordsIn(use, use.match.indices?.groups?.names, /(?<=^\s*|,\s*)[A-Za-z_]\w*/g))
      .flatMap((word) => staleImport(word, project)),
  ];
}

interface Use {
  readonly match: RegExpExecArray;
  readonly offset: number;
}

export interface Word {
  readonly text: string;
  readonly start: number;
}

function wordsIn(
  { match, offset }: Use,
  [start, end]: readonly [number, number] = [0, 0],
  word: RegExp,
): Word[] {
  return [...match.input.slice(start, end).matchAll(word)].map(({ 0: text, index }) => ({
    text,
    start: offset + start + index,
  }));
}

export const spanOf = ({ text, start }: Word): StaleReference['span'] => ({
  start,
  end: start + text.length,
});

function staleScript({ match, offset }: Use, page: Page, { manifests }: Surroundings): StaleReference[] {
  const packages = manifests.filter(({ file }) => file.name.endsWith('package.json'));
  const scripts = packages.flatMap((manifest) => manifest.scripts);
  const name = match[1] ?? '';
  // The document may speak of a package that its readers make.
  if (
    !packages[0] ||
    scripts.includes(name) ||
    page.document.text.includes(`"${name}":`) ||
    /\b(?:npm|pnpm|yarn) (?:init|create)\b/.test(page.document.text)
  )
    return [];
  const { file } = packages[0];
  const start = Math.max(0, file.text.indexOf('"scripts"'));
  return [
    {
      span: spanOf({ text: name, start: offset + (match.indices?.[1]?.[0] ?? 0) }),
      message: `${file.name} has no script "${name}".`,
      replacement: nearestTo(name, scripts),
      related: { file, span: { start, end: start + '"scripts"'.length } },
    },
  ];
}

function staleOption(option: Word, project: Surroundings): StaleReference[] {
  if (hasOption(option.text, project)) return [];
  const replacement = nearestTo(option.text, optionsOf(project));
  return [{ span: spanOf(option), message: `The project has no option "${option.text}".`, replacement }];
}

export function optionsOf({ index }: Surroundings): string[] {
  return index.all().flatMap((file) => (file.hasSettings ? (file.text.match(/--[a-z][\w-]+/g) ?? []) : []));
}

/** Parsers derive `--dry-run` from `dryRun` or `dry_run`, and `--no-color` from `color`. */
export function hasOption(option: string, { index }: Surroundings): boolean {
  const name = option.replace(/^--(?:no-)?/, '');
  const words = wordsOf(name);
  const camel = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const spellings = [
    camel,
    words.join('_'),
    words.join('_').toUpperCase(),
    camel.charAt(0).toUpperCase() + camel.slice(1),
  ];
  if (/^(?:help|version)$/.test(name) || spellings.some((spelling) => index.hasName(spelling))) return true;
  return index.codeHolds(name);
}

function staleImport(name: Word, { index }: Surroundings): StaleReference[] {
  if (index.hasName(name.text)) return [];
  return [
    {
      span: spanOf(name),
      message: `The project exports no "${name.text}".`,
      replacement: nearestTo(name.text, index.names()),
    },
  ];
}
