import type { Range, Span } from '../../core/places.js';
import type { Positions } from '../../core/positions.js';
import type { Report } from '../../reasoning/report/report.js';
import type { RatedFinding, SentenceReview } from '../result.js';

/** The words that a fix would replace, or that one finding is about, or those of the only part that fails. */
export function faultIn(
  { range, reports: [report] }: SentenceReview,
  findings: readonly RatedFinding[],
  source?: { readonly text: string; readonly positions: Positions },
): Range | undefined {
  if (findings.length > 1) return undefined;
  const marked = findings[0]?.fix?.range ?? findings[0]?.range;
  if (marked && !isSame(marked, range)) return marked;
  if (!report || !source || findings[0]?.rule === 'contradiction') return undefined;
  const { start, end } = source.positions.spanOf(range);
  const words = failingWords(report, source.text.slice(start, end));
  return words && source.positions.rangeOf({ start: start + words.start, end: start + words.end });
}

const isSame = (a: Range, b: Range): boolean =>
  (['start', 'end'] as const).every((at) => a[at].line === b[at].line && a[at].character === b[at].character);

/** From this probability a part is not the trouble. */
const SOUND = 0.7;

/** A part repeats the subject, so it is found by its ending. Undefined unless that has all the part's own words. */
function failingWords({ nodes, verdict }: Report, written: string): Span | undefined {
  const parts = nodes.filter(({ kind }) => kind === 'part');
  const least = verdict === 'refuted' ? 1 - SOUND : SOUND;
  const [failing, ...alsoFailing] = parts.filter(({ marginal }) => (marginal ?? 0.5) < least);
  if (!failing || alsoFailing.length > 0) return undefined;
  const [wanted, present] = [wordsIn(failing.text), wordsIn(written)];
  const runs = present.map((_, last) => {
    let length = 0;
    while (length <= last && present[last - length]!.word === wanted.at(-1 - length)?.word) length++;
    return length;
  });
  const longest = Math.max(0, ...runs);
  const last = runs.indexOf(longest);
  const shared = new Set(
    parts.flatMap((part) => (part === failing ? [] : wordsIn(part.text).map(({ word }) => word))),
  );
  const isWhole = wanted.slice(0, wanted.length - longest).every(({ word }) => shared.has(word));
  return longest > 0 && isWhole && last === runs.lastIndexOf(longest)
    ? { start: present[last - longest + 1]!.start, end: present[last]!.end }
    : undefined;
}

function wordsIn(text: string): (Span & { word: string })[] {
  return Array.from(text.matchAll(/[\p{L}\p{N}]+/gu), ({ 0: word, index }) => ({
    word: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}
