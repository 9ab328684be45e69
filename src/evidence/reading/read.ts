import { readPassages, type Reading } from './reading.js';
import { ceilingOfConflict, DOUBTFUL, truthOf } from './strength.js';
import type { Verifier } from '../../core/ports.js';
import type { Position, Source } from '../../core/places.js';
import { CLAIM_ID, type Relation, type TreeNode } from '../../reasoning/report/report.js';
import type { Passage } from '../../reasoning/request.js';

export interface Evidence {
  readonly nodes: TreeNode[];
  readonly relations: Relation[];
}

/** What one passage says of the claim. `strength` is the probability that this is right. */
export interface Testimony extends Passage, Pick<Relation, 'kind' | 'strength'> {}

/**
 * Nodes for the passages that bear on the claim. Only the verifier reads them.
 * A passage without a source was given as the claim's ground, so it counts a little even where it does not decide.
 * A retrieved one may be about something else, so then it counts for nothing.
 */
export async function readEvidence(
  claim: string,
  passages: readonly Passage[],
  verifier: Verifier,
  signal: AbortSignal,
): Promise<Evidence> {
  const given = passages.filter(({ source }) => !source).map(({ text }) => text);
  const together = given.length > 1 ? [{ text: given.join('\n\n') }] : [];
  const all: readonly Passage[] = [...passages, ...together];
  const readings = await readPassages(claim, all, verifier, signal);
  const testimonies = all.flatMap((passage, index) => testify(passage, readings[index] ?? []));
  const clear = testimonies.filter((testimony) => testimony.clear);
  const leaning = testimonies.filter(({ source }) => !source).slice(-1);
  return evidenceFrom(clear.length > 0 ? strongestOfEachSide(clear) : leaning);
}

export function evidenceFrom(testimonies: readonly Testimony[]): Evidence {
  return {
    nodes: testimonies.map(({ text, source, kind }, index) => ({
      id: `E${index}`,
      parent: CLAIM_ID,
      kind: 'evidence',
      stance: kind === 'supports' ? 'for' : 'against',
      text,
      negation: null,
      pTrue: null,
      pTrueOfNegation: null,
      pruned: false,
      ...(source && { source }),
      value: null,
      marginal: null,
    })),
    relations: testimonies.map(({ kind, strength }, index) => ({
      from: `E${index}`,
      to: CLAIM_ID,
      kind,
      strength,
    })),
  };
}

/** Below this, a retrieved passage is not worth showing. */
const CLEAR = 0.6;

/** A testimony that is not `clear` only says which way the passage leans. */
function testify(passage: Passage, readings: readonly Reading[]): (Testimony & { clear: boolean })[] {
  if (readings.every(({ window }) => window.length === 0)) return [];
  const truth = readings.reduce((product, reading) => product * truthOf(reading), 1);
  if (truth > 0.5) {
    const isEntailed = readings.every(({ scores }) => scores.entail > 0.5);
    const strength = isEntailed ? truth : Math.min(truth, DOUBTFUL);
    return [{ ...quote(passage, readings), kind: 'supports', strength, clear: isEntailed && truth >= CLEAR }];
  }
  const conflictOf = (reading: Reading): number =>
    Math.min(1 - truthOf(reading), ceilingOfConflict(reading, passage));
  const worst = readings.reduce((a, b) => (conflictOf(b) > conflictOf(a) ? b : a));
  const clear = conflictOf(worst) >= CLEAR;
  const strength = clear ? conflictOf(worst) : Math.min(1 - truth, DOUBTFUL);
  return [{ ...quote(passage, clear ? [worst] : readings), kind: 'contradicts', strength, clear }];
}

/** Passages that agree are seldom independent, and the verifier repeats its mistakes, so they are not added up. */
function strongestOfEachSide(testimonies: readonly Testimony[]): Testimony[] {
  const ranked = testimonies.toSorted((a, b) => b.strength - a.strength);
  return ranked.filter((testimony) => ranked.find(({ kind }) => kind === testimony.kind) === testimony);
}

function quote({ text, source }: Passage, readings: readonly Reading[]): Passage {
  const pieces = [...new Set(readings.flatMap(({ window }) => window))].sort((a, b) => a.start - b.start);
  const quoted = pieces.map((piece, index) => {
    const skips = index > 0 && text.slice(pieces[index - 1]?.end, piece.start).trim() !== '';
    return (skips ? '… ' : '') + piece.text.replace(/\s+/g, ' ');
  });
  const [start, end] = [pieces[0]?.start ?? 0, pieces.at(-1)?.end ?? 0];
  return { text: quoted.join(' '), source: source && narrow(source, text, start, end) };
}

/** Only a passage that is the very text of its range can be narrowed; a PDF's or a sentence made from code is not. */
function narrow(source: Source, text: string, start: number, end: number): Source {
  const at = (offset: number): Position => {
    const lines = text.slice(0, offset).split('\n');
    const indent = lines.length === 1 ? source.range.start.character : 0;
    return {
      line: source.range.start.line + lines.length - 1,
      character: indent + (lines.at(-1)?.length ?? 0),
    };
  };
  const last = at(text.length);
  const verbatim = last.line === source.range.end.line && last.character === source.range.end.character;
  return verbatim ? { path: source.path, range: { start: at(start), end: at(end) } } : source;
}
