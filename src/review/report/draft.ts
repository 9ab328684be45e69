// A reviewed document as the blocks that a report shows.
import { basename, isAbsolute } from 'node:path';
import { whyNoClaim } from '../../claims/triage.js';
import type { Range, Source, Span } from '../../core/places.js';
import { Positions } from '../../core/positions.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { noticesOf } from '../notices.js';
import type { FileReview, RatedFinding, SentenceReview } from '../result.js';
import { standingOf, standingsOf, verifiedByHand, type SentenceStanding } from '../standing.js';
import { proseBlocks, type ProseBlock } from './blocks.js';

export interface ReviewedDraft {
  /** As the reader is to see it. */
  readonly name: string;
  /** From `readDocument`, which has masked its secrets. Missing where the file could not be read. */
  readonly document?: ProseDocument;
  /** Its ranges are those of `document`. A sentence that it lacks is shown as not checked. */
  readonly review: FileReview;
  /** The writer's note, which may be empty, for a sentence that they verified by hand. */
  readonly verified?: (sentence: SentenceReview) => string | undefined;
}

/** Gives a cited file the name that a co-author knows it by, in place of its path on this machine. */
export type NameOf = (path: string) => string;

export interface AnnotatedDraft {
  readonly name: string;
  /** Its failure and its notices. */
  readonly remarks: readonly string[];
  readonly blocks: readonly Block[];
  readonly sentences: readonly MarkedSentence[];
  /** Findings that are about no sentence: those in an example, and dead links. */
  readonly loose: readonly RatedFinding[];
}

export type Block =
  | ProseBlock<MarkedSentence>
  | { readonly kind: 'code'; readonly start: number; readonly text: string }
  | { readonly kind: 'finding'; readonly start: number; readonly finding: RatedFinding };

export interface MarkedSentence extends SentenceStanding {
  /** Its text before the words at fault, those words, and the rest. The last two may be empty. */
  readonly pieces: readonly [string, string, string];
}

export function annotate({ name, document, review, verified }: ReviewedDraft): AnnotatedDraft {
  const { text = '', sentences = [], mentions = [] } = document ?? {};
  const positions = new Positions(text);
  const keyOf = ({ range: { start }, text }: SentenceReview): string =>
    `${start.line}:${start.character} ${text}`;
  const known = new Map(standingsOf(review, text).map((standing) => [keyOf(standing.sentence), standing]));
  const marked = sentences.map((sentence): MarkedSentence => {
    const bare = { text: sentence.text, range: positions.rangeOf(sentence.span), reports: [] };
    const found =
      known.get(keyOf(bare)) ?? standingOf({ ...bare, skipped: whyNoClaim(sentence) ?? undefined });
    const note = verified?.(found.sentence);
    const standing = note === undefined ? found : verifiedByHand(found, note);
    return {
      ...standing,
      pieces: cutAtFault(sentence, text, standing.fault && positions.spanOf(standing.fault)),
    };
  });
  const examples = mentions
    .filter(({ kind }) => kind === 'code-block')
    .map(({ span, text }) => ({ kind: 'code', start: span.start, text }) as const);
  const placed = new Set(marked.flatMap(({ findings }) => findings));
  const loose = review.findings.filter((finding) => !placed.has(finding));
  const notes = loose.map(
    (finding) => ({ kind: 'finding', start: positions.offsetAt(finding.range.start), finding }) as const,
  );
  return {
    name,
    remarks: [
      ...(review.error ? [review.error.message] : []),
      ...noticesOf(review).map(({ message }) => message),
    ],
    blocks: [...proseBlocks(sentences, marked, text, positions), ...examples, ...notes].sort(
      (a, b) => a.start - b.start,
    ),
    sentences: marked,
    loose,
  };
}

export const lineOf = ({ range }: { readonly range: Range }): number => range.start.line + 1;

/** A co-author has no use for the folders of this machine, and no business knowing them. */
export function renamed(source: Source, nameOf: NameOf): Source {
  const name = nameOf(source.path);
  return { ...source, path: isAbsolute(name) ? basename(name) : name };
}

/** The sentence stays whole where markup stands among the words at fault. */
function cutAtFault({ text, span }: Sentence, source: string, fault?: Span): MarkedSentence['pieces'] {
  if (!fault || fault.start >= fault.end) return [text, '', ''];
  const written = (start: number, end: number): string => source.slice(start, end).replace(/\s+/g, ' ');
  const words = written(fault.start, fault.end);
  const pieces = text.split(words);
  if (pieces.length !== written(span.start, span.end).split(words).length) return [text, '', ''];
  const before = written(span.start, fault.start).split(words).length;
  return before < pieces.length
    ? [pieces.slice(0, before).join(words), words, pieces.slice(before).join(words)]
    : [text, '', ''];
}
