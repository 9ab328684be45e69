import { detailsAgainst, inUnitsOf, type Details } from './details.js';
import { termsOf } from '../../language/terms.js';
import { assertionsOf, piecesOf, windowFor, type Piece } from './windows.js';
import type { PairScores, Verifier } from '../../core/ports.js';
import type { Passage } from '../../reasoning/request.js';

/** One assertion of a claim, read against the part of a text that speaks of it. */
export interface Reading {
  readonly assertion: string;
  readonly window: readonly Piece[];
  readonly details: Details;
  readonly scores: PairScores;
}

/** For each passage, a reading of each assertion, from one call to the verifier. */
export async function readPassages(
  claim: string,
  passages: readonly Passage[],
  verifier: Verifier,
  signal: AbortSignal,
): Promise<Reading[][]> {
  const assertions = assertionsOf(claim);
  const prepared = passages.map(({ text, source }) => {
    const pieces = piecesOf(text);
    const compare = detailsAgainst(text);
    return assertions.map((assertion) => {
      const window = windowFor(assertion, pieces);
      const quoted = inUnitsOf(assertion, plain(window.map((piece) => piece.text).join(' ')));
      const premise =
        source || window.length < pieces.length ? quoted : withSubjectOf(plain(assertion), quoted);
      return { assertion, window, premise, details: compare(assertion, premise) };
    });
  });
  const asked = prepared.flat().filter(({ premise }) => premise !== '');
  const pairs = asked.map(({ premise, assertion }) => ({ premise, hypothesis: plain(assertion) }));
  const answers = pairs.length > 0 ? await verifier.relate(pairs, signal) : [];
  const scores = new Map(asked.map((reading, index) => [reading, answers[index]]));
  return prepared.map((readings) =>
    readings.map((reading) => ({ ...reading, scores: scores.get(reading) ?? UNRELATED })),
  );
}

const UNRELATED: PairScores = { entail: 0, neutral: 1, contradict: 0 };

/** A short passage that was given for a claim is about the claim's subject, even where it says only "she" or "the film". */
function withSubjectOf(assertion: string, passage: string): string {
  const subject =
    /^(?:The )?\p{Lu}[\p{L}.'-]*?(?:(?: of| the| with)? \p{Lu}[\p{L}.'-]*?)*(?='s |,? )(?! \p{Lu})/u.exec(
      assertion,
    )?.[0] ?? '';
  if (termsOf(subject).length === 0 || passage.includes(subject)) return passage;
  const pronoun =
    /(?<=^|^[^,]*, )(?:(he|she|they|it|the (?:film|song|series|show|book|album|band|award|character|company|city))|his|her|their|its)\b/i.exec(
      passage,
    );
  if (
    !pronoun ||
    (pronoun.index > 0 && !/^(?:In|On|At|After|As|Since|During|Before|\w+ed by) /.test(passage))
  )
    return passage;
  return (
    passage.slice(0, pronoun.index) +
    (pronoun[1] ? subject : `${subject}'s`) +
    passage.slice(pronoun.index + pronoun[0].length)
  );
}

/** Takes out line breaks, emphasis and the bracket tokens of treebank-style corpora. */
function plain(text: string): string {
  return text
    .replace(/-L[RS]B- ?/g, '(')
    .replace(/ ?-R[RS]B-/g, ')')
    .replace(/`` ?| ?''/g, '"')
    .replace(/`|\*\*/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ (?=[,.;:](?: |$)|'s )/g, '');
}
