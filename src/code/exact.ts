import type { Source, Span } from '../core/places.js';
import type { ProseDocument, Sentence } from '../documents/document.js';
import { wrongCallbacks } from './checks/api/callbacks.js';
import { staleConstants } from './checks/names/constants.js';
import { misspeltNames } from './checks/names/misspellings.js';
import { wrongListedDefaults } from './checks/values/listings.js';
import { skippedReleases } from './checks/values/releases.js';
import { checkUses } from './checks/api/uses.js';
import { staleScripts } from './checks/names/commands.js';
import { staleFlags } from './checks/names/flags.js';
import { wrongCounts } from './checks/values/counts.js';
import { describesExample, isRecord } from './page/coverage.js';
import { compareValues } from './checks/values/defaults.js';
import { staleNames } from './checks/names/names.js';
import type { Comparison } from './checks/outcome.js';
import type { Surroundings } from './codebase.js';
import { Page } from './page/page.js';
import { gatherStale, guessingOnce, ofLinks, type Stale } from './checks/stale.js';
import { compareVersions } from './checks/values/versions.js';
import { isProse } from './files/kinds.js';
import { staleCrossReferences } from './checks/links/cross-references.js';
import { undefinedLabels } from './checks/links/labels.js';
import { staleLinks, staleOwnAnchors } from './checks/links/links.js';
import { checkPaths } from './checks/links/paths.js';

export interface ExactResult {
  /** Every value that was held against the project's, in the order of its sentence. Each speaks for that value alone. */
  readonly comparisons: ReadonlyMap<Sentence, readonly ExactComparison[]>;
  readonly stale: readonly Stale[];
  /** What was left unchecked, and why. */
  readonly notices: readonly string[];
}

export interface ExactComparison {
  readonly agrees: boolean;
  /** The sentence may be about something else than what it was held against. */
  readonly isGuess?: boolean;
  /** The value as it is written in the sentence's text. */
  readonly stated: string;
  /** What the project says, as a sentence. */
  readonly statement: string;
  readonly source: Source;
  /** The source's file, from the project's root, and its text. */
  readonly fileName: string;
  readonly quote: string;
  /** The whole sentence with this value put right, where the right one is certain. */
  readonly correction?: string;
  /** The same as an edit of the document. */
  readonly fix?: { readonly span: Span; readonly text: string };
}

const LINK_CHECKS = [staleLinks, undefinedLabels, staleCrossReferences].map(ofLinks);
const NAME_CHECKS = [
  ...[checkUses, staleScripts, staleFlags, staleNames, staleConstants].map(guessingOnce),
  wrongCallbacks,
  misspeltNames,
  wrongCounts,
  wrongListedDefaults,
  skippedReleases,
];

export const NOTHING_EXACT: ExactResult = { comparisons: new Map(), stale: [], notices: [] };

/** Everything that can be checked without a model. `complete` says where absence from the project proves something. */
export async function checkExactly(
  document: ProseDocument,
  project: Surroundings,
  complete: { readonly paths: boolean; readonly names: boolean },
): Promise<ExactResult> {
  const page = await Page.of(document, project.pause);
  if (isRecord(document, project.name)) {
    const notice =
      'This file is a record of other versions or a licence, so it was not compared with the code.';
    const stale = await gatherStale(complete.paths ? [ofLinks(staleOwnAnchors)] : [], page, project);
    return { ...NOTHING_EXACT, stale, notices: [notice] };
  }
  const isOfExample = describesExample(project.name, project.paths);
  const comparisons = new Map<Sentence, ExactComparison[]>();
  for (const line of isOfExample ? [] : page.lines.filter(({ isAboutNow }) => isAboutNow)) {
    await project.pause();
    const found = [...(await compareValues(line, project)), ...compareVersions(line, project)];
    found.sort((a, b) => a.stated.start - b.stated.start);
    if (found.length > 0)
      comparisons.set(
        line.sentence,
        found.map((comparison) => present(comparison, page)),
      );
  }

  // A comment's own words are among the code's, so its names can never be missing.
  const canMissNames = complete.names && project.table.hasCode && isProse(project.name) && !isOfExample;
  const paths = complete.paths ? await checkPaths(page, project) : undefined;
  const checks = [
    ...(paths ? [...LINK_CHECKS, () => paths.stale] : []),
    ...(canMissNames ? NAME_CHECKS : []),
  ];
  return {
    comparisons,
    stale: await gatherStale(checks, page, project),
    notices: [...(project.table.hasCode ? noticesOf(page, isOfExample) : []), ...(paths?.notices ?? [])],
  };
}

function noticesOf({ records }: Page, isOfExample: boolean): string[] {
  if (isOfExample)
    return [
      "This file belongs to a test or an example, so its names and values were not compared with the product's.",
    ];
  const [first, ...others] = records;
  if (first === undefined) return [];
  const sections = others.length > 0 ? `"${first}" and ${others.length} more are` : `"${first}" is`;
  return [
    `The section ${sections} not about today's version, so the names and values there were not compared with the code.`,
  ];
}

function present(
  { line, agrees, isGuess, stated, statement, file, span, fix }: Comparison,
  page: Page,
): ExactComparison {
  const plain = (text: string): string => text.replaceAll('`', '');
  const { marked } = line;
  const comparison = {
    agrees,
    stated: plain(marked.slice(stated.start, stated.end)),
    statement,
    source: file.sourceOf(span),
    fileName: file.name,
    quote: quote(file.text, span),
  };
  if (!agrees && isGuess) return { ...comparison, isGuess };
  if (agrees || !fix) return comparison;
  const place = page.locate(line, fix.span);
  return {
    ...comparison,
    correction: plain(marked.slice(0, fix.span.start) + fix.text + marked.slice(fix.span.end)),
    ...(place && { fix: { span: place, text: fix.text } }),
  };
}

function quote(text: string, { start, end }: Span): string {
  return text
    .slice(start, Math.min(end, start + 200))
    .replace(/\s+/g, ' ')
    .trim();
}
