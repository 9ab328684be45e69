import { leansOnContext } from '../../claims/stand-alone.js';
import type { Source, Span } from '../../core/places.js';
import type { Sentence } from '../../documents/document.js';
import { packedFormatOf } from '../../documents/languages.js';
import { termsOf } from '../../language/terms.js';
import { isOnlyNearest } from '../../presentation/statement.js';
import type { Report } from '../../reasoning/report/report.js';
import { spansOfFact } from '../../workspace/facts/format.js';
import { headingsOf, leadOf, type Basis, type Ground } from './basis.js';
import type { Texts } from './texts.js';
import { keyOf } from './units.js';
import type { Version } from './version.js';

/** What a check or a review began with. */
export interface Outset {
  readonly texts: Texts;
  /** In milliseconds since 1970. */
  readonly startedAt: number;
  /** The files that it was given, by path. It read any other for itself. */
  readonly given?: ReadonlyMap<string, Version>;
}

export interface Result {
  readonly span: Span;
  /** The wording that was judged. Without it, the result takes nothing from the text around. */
  readonly claim?: string;
  readonly cited?: readonly Cited[];
}

export interface Cited {
  readonly id: string;
  readonly source: Source;
  readonly quote?: string;
  /** For a known fact, its value. */
  readonly known?: boolean;
}

/** Works out what a result rests on. Undefined where a passage has changed since the outset, so that it never holds. */
export async function basisOf(
  { span, claim, cited = [] }: Result,
  version: Version,
  outset: Outset,
): Promise<Basis | undefined> {
  const tie = version.tie(span);
  if (!tie) return undefined;
  const grounds: Ground[] = [];
  for (const passage of cited) {
    const found = await (passage.known === undefined
      ? groundsOf(passage, version, outset)
      : groundsOfFact(passage, passage.known, outset));
    if (!found) return undefined;
    grounds.push(...found);
  }
  const sentence = version.find(tie)?.sentence;
  if (!sentence || claim === undefined) return { tie, lead: [], headings: [], grounds };
  const own = new Set(termsOf(`${sentence.text} ${version.quote(span)}`));
  const borrowedBy = (text: string): string[] => termsOf(text).filter((term) => !own.has(term));
  const borrowed = new Set(borrowedBy([claim, ...cited.map(({ quote }) => quote)].join(' ')));
  const headings = headingsOf(sentence).filter((text) => termsOf(text).some((term) => borrowed.has(term)));
  const lead = leadFor(claim, borrowedBy(claim), sentence, version);
  return { tie, lead: lead.map(keyOf), headings: headings.map(keyOf), grounds };
}

/** A passage that says nothing either way counts only where it is all that there is to show. */
export function resultOf(span: Span, { claim, nodes, verdict }: Report): Result {
  const isSettled = verdict === 'supported' || verdict === 'refuted';
  const cited = nodes.flatMap((node) => {
    const counts = isOnlyNearest(node) ? !isSettled : !node.pruned;
    const { id, source, text, known } = node;
    return source && counts ? { id, source, quote: text, known } : [];
  });
  return { span, claim, cited };
}

/** Back to the sentence that lent the claim its words, or all that might have. */
function leadFor(claim: string, borrowed: string[], sentence: Sentence, { document }: Version): string[] {
  if (borrowed.length === 0 && !leansOnContext(claim)) return [];
  const lead = leadOf(document, sentence);
  const lender = lead.findLastIndex((_, from) => {
    const terms = termsOf(lead.slice(from).join(' '));
    return borrowed.length > 0 && borrowed.every((term) => terms.includes(term));
  });
  return lead.slice(Math.max(lender, 0));
}

/** A quotation of several sentences cites only one of them. */
const QUOTATION_REACH = 6;

/** None for a page on the web, or a file that is not read as text. */
async function groundsOf(
  { id, source, quote = '' }: Cited,
  own: Version,
  { texts, startedAt, given }: Outset,
): Promise<Ground[] | undefined> {
  if (source.page || packedFormatOf(source.path)) return [];
  const path = source.path === own.path ? undefined : source.path;
  const known = path === undefined ? own : given?.get(path);
  const version = known ?? (await texts.current(source.path));
  const isUnsure = !known && texts.changedSince(source.path, startedAt);
  if (!version) return isUnsure ? undefined : [];
  const span = version.positions.spanOf(source.range);
  const quoted = version
    .sentencesNear(span.start, QUOTATION_REACH)
    .filter(({ text }) => quote.includes(text))
    .map((sentence) => sentence.span);
  const isCited = ({ start, end }: Span): boolean => start === span.start && end === span.end;
  if (isUnsure && !quoted.some(isCited)) return undefined;
  const others = quoted.filter((other) => !isCited(other) && version.quote(span) !== version.quote(other));
  return tied(id, path, version, [span, ...others]);
}

/**
 * A check reads the facts from the disk, and may start before the watcher has told of their last change. So the time of
 * that news says nothing, and the file is asked whether it still has the fact.
 */
async function groundsOfFact(
  { id, source: { path }, quote = '' }: Cited,
  value: boolean,
  { texts }: Outset,
): Promise<Ground[] | undefined> {
  texts.doubt(path);
  const version = await texts.current(path);
  const spans = version && spansOfFact(version.text, { text: quote, value });
  return spans && tied(id, path, version, spans);
}

function tied(id: string, path: string | undefined, version: Version, spans: readonly Span[]): Ground[] {
  return spans.flatMap((span) => {
    const tie = version.tie(span);
    return tie ? { id, path, tie } : [];
  });
}
