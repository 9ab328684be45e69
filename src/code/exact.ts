import type { Span } from '../core/places.js';
import type { ProseDocument, Sentence } from '../documents/document.js';
import { findingKey } from '../review/findings/key.js';
import type { Finding } from '../review/result.js';
import { reportFromTestimony } from '../reasoning/report/from-evidence.js';
import type { Report } from '../reasoning/report/report.js';
import { staleCommands } from './checks/commands.js';
import { compareValues } from './checks/defaults.js';
import { staleNames } from './checks/names.js';
import type { Comparison, StaleReference, Surroundings } from './checks/outcome.js';
import { Page } from './checks/page.js';
import { stalePaths } from './checks/paths.js';
import { compareVersions } from './checks/versions.js';
import { isExample, isHistory, isProse } from './files/kinds.js';

export interface ExactResult {
  readonly findings: readonly Finding[];
  /** The sentences whose values the project confirms or refutes. */
  readonly settled: ReadonlyMap<Sentence, Report>;
}

/** Everything that can be checked without a model. `complete` says where absence from the project proves something. */
export async function checkExactly(
  document: ProseDocument,
  project: Surroundings,
  complete: { readonly paths: boolean; readonly names: boolean },
): Promise<ExactResult> {
  const findings: Finding[] = [];
  const settled = new Map<Sentence, Report>();
  if (isHistory(project.name)) return { findings, settled };
  const page = await Page.of(document, project.pause);
  for (const line of isExample(project.name) ? [] : page.lines.filter(({ isAboutNow }) => isAboutNow)) {
    await project.pause();
    const comparisons = [...(await compareValues(line, project)), ...compareVersions(line, project)];
    const deciding = comparisons.find(({ agrees }) => !agrees) ?? comparisons[0];
    if (!deciding) continue;
    settled.set(line.sentence, reportOn(deciding));
    if (!deciding.agrees) findings.push(refuted(deciding, page));
  }

  const hasCode = project.index.all().some((file) => file.hasSettings);
  // A comment's own words are among the code's, so its names can never be missing.
  const canMissNames = complete.names && hasCode && isProse(project.name);
  const stale = [
    ...(complete.paths ? await stalePaths(page, project) : []),
    ...(canMissNames ? [...staleCommands(page, project), ...(await staleNames(page, project))] : []),
  ];
  const ignored = document.sentences.filter((sentence) => sentence.ignored);
  const unique = new Map(stale.map((reference) => [reference.span.start, reference]));
  for (const reference of unique.values()) {
    if (!ignored.some(({ span }) => touches(span, reference.span)))
      findings.push(staleFinding(reference, page));
  }
  return { findings, settled };
}

/** A link's target follows the last word of its sentence. */
const touches = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end + 3;

/** About one in twenty disagreements is with the wrong setting. */
const STRENGTH = 0.95;

function reportOn({ line, agrees, statement, file, span, fix }: Comparison): Report {
  const kind = agrees ? 'supports' : 'contradicts';
  const report = reportFromTestimony(line.sentence.text, {
    text: statement,
    source: file.sourceOf(span),
    kind,
    strength: STRENGTH,
  });
  if (agrees || !fix) return report;
  const correction = line.marked.slice(0, fix.span.start) + fix.text + line.marked.slice(fix.span.end);
  return { ...report, correction: correction.replaceAll('`', '') };
}

function refuted({ line, statement, file, span, fix }: Comparison, page: Page): Finding {
  const source = file.sourceOf(span);
  const place = fix && page.locate(line, fix.span);
  return {
    rule: 'refuted',
    range: page.rangeOf(line.sentence.span),
    message: `${file.name}:${source.range.start.line + 1} says otherwise. ${statement}`,
    related: [{ ...source, quote: quote(file.text, span) }],
    key: findingKey('refuted', line.sentence.text, statement),
    ...(place && { fix: { range: page.rangeOf(place), text: fix.text } }),
  };
}

function staleFinding({ span, message, replacement, related }: StaleReference, page: Page): Finding {
  const range = page.rangeOf(span);
  return {
    rule: 'stale-reference',
    range,
    message: replacement ? `${message} Did you mean "${replacement}"?` : message,
    related: related ? [related.file.sourceOf(related.span)] : [],
    key: findingKey('stale-reference', message),
    ...(replacement && { fix: { range, text: replacement } }),
  };
}

function quote(text: string, { start, end }: Span): string {
  return text
    .slice(start, Math.min(end, start + 200))
    .replace(/\s+/g, ' ')
    .trim();
}
