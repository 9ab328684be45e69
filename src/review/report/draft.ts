// A reviewed document as the blocks that a report shows. It is rebuilt from the sentences, so every format reads alike.
import { basename, isAbsolute } from 'node:path';
import type { Range, Source, Span } from '../../core/places.js';
import { Positions } from '../../core/positions.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';
import { noticesOf } from '../notices.js';
import type { FileReview, RatedFinding, SentenceReview } from '../result.js';
import { standingOf, standingsOf, verifiedByHand, type SentenceStanding } from '../standing.js';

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
  /** Findings that stand in no sentence, as those in an example do. */
  readonly loose: readonly RatedFinding[];
}

export type Block =
  | { readonly kind: 'code'; readonly text: string }
  | { readonly kind: 'finding'; readonly finding: RatedFinding }
  | {
      readonly kind: 'heading' | 'paragraph' | 'item' | 'row';
      /** Of a heading, from 0. */
      readonly depth: number;
      /** One, except in a row. */
      readonly cells: MarkedSentence[][];
    };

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
    const found = known.get(keyOf(bare)) ?? standingOf(bare);
    const note = verified?.(found.sentence);
    const standing = note === undefined ? found : verifiedByHand(found, note);
    return {
      ...standing,
      pieces: cutAtFault(sentence, text, standing.fault && positions.spanOf(standing.fault)),
    };
  });
  const examples = mentions
    .filter(({ kind }) => kind === 'code-block')
    .map(({ span, text }) => ({ start: span.start, block: { kind: 'code', text } as const }));
  const placed = new Set(marked.flatMap(({ findings }) => findings));
  const loose = review.findings.filter((finding) => !placed.has(finding));
  const notes = loose.map((finding) => ({
    start: positions.offsetAt(finding.range.start),
    block: { kind: 'finding', finding } as const,
  }));
  return {
    name,
    remarks: [
      ...(review.error ? [review.error.message] : []),
      ...noticesOf(review).map(({ message }) => message),
    ],
    blocks: [...proseBlocks(sentences, marked, text, positions), ...examples, ...notes]
      .sort((a, b) => a.start - b.start)
      .map(({ block }) => block),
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

const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)]|\\item|<li>)\s*[*_`[]*$/;
/** No marker and its indent are longer. */
const MARKER_REACH = 40;

function proseBlocks(
  sentences: readonly Sentence[],
  marked: readonly MarkedSentence[],
  text: string,
  positions: Positions,
): { start: number; block: Block }[] {
  const blocks: { start: number; block: Block }[] = [];
  const cells = new Map<number, MarkedSentence[]>();
  let row: { line: number; cells: MarkedSentence[][] } | undefined;
  for (const [at, { block, role, outline, span }] of sentences.entries()) {
    if (cells.get(block)?.push(marked[at]!)) continue;
    const cell = [marked[at]!];
    cells.set(block, cell);
    const { line, character } = positions.positionAt(span.start);
    if (role === 'cell' && row?.line === line) {
      row.cells.push(cell);
      continue;
    }
    const isItem =
      character < MARKER_REACH && LIST_MARKER.test(text.slice(span.start - character, span.start));
    const kind = role === 'cell' ? 'row' : role === 'heading' ? 'heading' : isItem ? 'item' : 'paragraph';
    const held = [cell];
    row = role === 'cell' ? { line, cells: held } : undefined;
    blocks.push({ start: span.start, block: { kind, depth: outline.length, cells: held } });
  }
  return blocks;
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
