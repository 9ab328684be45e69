import type { Span } from '../../core/places.js';
import { termsOf } from '../../language/terms.js';

/** The verifier was trained on a sentence or two, and misses a changed detail in much more. */
const WINDOW_CHARACTERS = 520;
const MOST_PIECES = 4;

export interface Piece extends Span {
  readonly text: string;
  readonly terms: ReadonlySet<string>;
}

/** Cuts a passage at the ends of sentences and paragraphs, and at a space where a sentence is too long to read. */
export function piecesOf(text: string): Piece[] {
  const ends = [...text.matchAll(PIECE_END)].map((match) => match.index + match[0].length);
  return [...ends, text.length].flatMap((end, index) => {
    const from = ends[index - 1] ?? 0;
    return [...text.slice(from, end).matchAll(READABLE_RUN)].map((run) => {
      const piece = run[0].trimEnd();
      const start = from + run.index;
      return { start, end: start + piece.length, text: piece, terms: new Set(termsOf(piece)) };
    });
  });
}

/** The sentences of a claim, and their independent clauses: each must hold for the claim to hold. */
export function assertionsOf(claim: string): string[] {
  return piecesOf(claim.replace(/\s+/g, ' ')).flatMap(({ text }) => {
    const clauses = text.split(CLAUSE_JOINT);
    return clauses.every((clause) => clause.split(' ').length >= 4) ? clauses : [text];
  });
}

/** The few pieces that together mention most of an assertion, in their order. Rare terms count for more. */
export function windowFor(assertion: string, pieces: readonly Piece[]): Piece[] {
  const size = (window: readonly Piece[]): number => window.reduce((sum, { text }) => sum + text.length, 0);
  if (pieces.length <= 1) return [...pieces];
  const rarity = (term: string): number =>
    Math.log(1 + pieces.length / (1 + pieces.filter(({ terms }) => terms.has(term)).length));
  let missing = [...new Set(termsOf(assertion))].map((term) => ({ term, weight: rarity(term) }));
  const window: Piece[] = [];
  while (window.length < MOST_PIECES) {
    const room = window.length === 0 ? Infinity : WINDOW_CHARACTERS - size(window);
    const gain = ({ text, terms }: Piece): number =>
      text.length > room
        ? 0
        : missing.reduce((sum, { term, weight }) => sum + (terms.has(term) ? weight : 0), 0);
    const best = pieces.reduce((a, b) => (gain(b) > gain(a) ? b : a));
    if (gain(best) === 0) break;
    window.push(best);
    missing = missing.filter(({ term }) => !best.terms.has(term));
  }
  return pieces.filter((piece) => window.includes(piece));
}

const PIECE_END =
  /(?<!\b(?:\p{Lu}|Mr|Mrs|Ms|Dr|St|Jr|Sr|Inc|No|Prof|vs|e\.g|i\.e|Jan|Feb|Aug|Sept?|Oct|Nov|Dec))[.!?]["'”’)]?\s+(?=["'“‘(`]?[\p{Lu}\p{N}])|\n[ \t\r]*(?:\n|(?=[-*+|#] |\d+\. ))/gu;
const READABLE_RUN = /\S(?:.{0,700}(?=\s|$)|.{0,700})/gsu;
const CLAUSE_JOINT =
  /; | [-–—] but |, (?:but|while|whereas|however,?|yet|although) |,? (?:and|but) (?=(?:they|he|she|we|it|their) )|, and (?=the |its )/u;
