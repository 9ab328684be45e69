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
  return [...new Set(parts)];
}
