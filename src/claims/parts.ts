import { splitClauses } from '../language/clauses.js';
import { splitSentences } from '../language/sentences.js';
import { standAloneByGrammar } from './stand-alone.js';

/** The separate assertions of a claim, each of which must hold for the claim to hold. One where it cannot be split. */
export function partsOf(claim: string): string[] {
  const clauses = splitSentences(claim)
    .map(({ start, end }) => claim.slice(start, end).trim())
    .flatMap(splitClauses);
  if (clauses.length <= 1) return [claim];
  const parts = clauses.map((clause, at) => standAloneByGrammar(clause, { before: clauses.slice(0, at) }));
  const distinct = [...new Set(parts)];
  const size = Math.ceil(distinct.length / MOST_PARTS);
  return Array.from({ length: Math.ceil(distinct.length / size) }, (_, at) =>
    distinct.slice(at * size, (at + 1) * size).join(' '),
  );
}

/** Beyond this, neighbours are read together. Each part brings passages and facts, and a report holds 500 statements. */
const MOST_PARTS = 50;
