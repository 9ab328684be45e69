import { partsOf } from '../../claims/parts.js';
import type { Verifier } from '../../core/ports.js';
import { rewordingsOf } from './rewordings.js';
import type { Witness } from './witnesses.js';

/** Each costs one or two pairs of the verifier's. */
const MOST_TRIED = 8;
const PLAIN = 0.8;
const SLIGHT = 0.05;

/** Of the claim's rewordings, the one that its witness bears out best. It has still to be checked. */
export async function chooseRewording(
  claim: string,
  witnesses: readonly Witness[],
  verifier: Pick<Verifier, 'relate'>,
  signal: AbortSignal,
): Promise<string | undefined> {
  const tried = witnesses
    .flatMap(({ text, premise }) => rewordingsOf(claim, text).map((rewording) => ({ ...rewording, premise })))
    .sort((a, b) => Number(a.kind === 'name') - Number(b.kind === 'name'))
    .slice(0, MOST_TRIED)
    .map((rewording) => ({ ...rewording, ...changedParts(claim, rewording.text) }));
  const scores = await verifier.relate(
    tried.map(({ premise, after }) => ({ premise, hypothesis: after })),
    signal,
  );
  const likely = tried
    .map((rewording, at) => ({ ...rewording, ...scores[at]! }))
    .filter(({ kind, entail, contradict }) => entail >= PLAIN || (kind === 'value' && contradict < SLIGHT))
    .sort((a, b) => b.entail - a.entail);
  for (const { kind, entail, text, premise, before, after } of likely) {
    if (kind === 'value' && entail >= PLAIN) return text;
    // A name must rule out the old one, or the rewording is only another truth. A value that the witness does not bear
    // out, as where the claim says more than the witness, must be what ended their conflict.
    const pair = { premise: kind === 'name' ? after : premise, hypothesis: before };
    const [conflict] = await verifier.relate([pair], signal);
    if (conflict!.contradict >= PLAIN) return text;
  }
  return undefined;
}

/** A witness need not speak of the parts that stay. */
function changedParts(claim: string, reworded: string): { before: string; after: string } {
  const [before, after] = [partsOf(claim), partsOf(reworded)];
  const only = (parts: string[], others: string[]): string =>
    parts.filter((part) => !others.includes(part)).join(' ');
  return { before: only(before, after) || claim, after: only(after, before) || reworded };
}
