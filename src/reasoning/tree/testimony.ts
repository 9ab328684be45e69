import type { ExactComparison } from '../../code/exact.js';
import type { Source } from '../../core/places.js';
import type { Evidence, SourceKind } from '../../evidence/passage.js';
import { readEvidence, sideOf, type Reading } from '../../evidence/reading/read.js';
import type { Relation, TreeNode } from '../report/report.js';
import type { Inquiry } from './inquiry.js';
import { readAgain } from './second-reader.js';
import { freeId, newNode } from './tree.js';

/** Whether the language model may read a source's passages. */
export type MayRead = (source: Omit<Evidence, 'passages'>) => boolean;

/** What a passage says of a statement. `strength` is the probability that this is right. */
export interface Testimony extends Pick<Relation, 'strength'> {
  /** Null for a passage that is only the nearest. */
  readonly kind: Relation['kind'] | null;
  readonly text: string;
  readonly source: Source | undefined;
  readonly sourceKind: SourceKind;
  /** It settles nothing, and `kind` is only the way that it leans. */
  readonly isSilent?: true;
  /** It bears out some of the statement, and says nothing of the rest. */
  readonly isPartial?: true;
}

export const isTelling = ({ kind, isSilent }: Testimony): boolean => kind !== null && !isSilent;

/** Passages that agree are seldom independent, and the verifier repeats its mistakes, so they are not added up. */
export async function testimoniesOn(
  statement: string,
  inquiry: Inquiry,
  evidence: readonly Evidence[],
  mayRead?: MayRead,
): Promise<Testimony[]> {
  const readings = await Promise.all(
    evidence.map(async (source) => {
      const [first, ...others] = await readEvidence(statement, source, inquiry, inquiry.signal);
      if (!first) return [];
      return [
        others.length === 0 && mayRead?.(source) ? await readAgain(statement, first, inquiry) : first,
        ...others,
      ];
    }),
  );
  const all = readings
    .flat()
    .map(fromReading)
    .sort((a, b) => b.strength - a.strength);
  const strongest = (['supports', 'contradicts'] as const).flatMap(
    (side) => all.find(({ kind, isSilent }) => kind === side && !isSilent) ?? [],
  );
  return strongest.length > 0 ? strongest : all.slice(0, 1);
}

/** Anyone can put a page on the web, so only one that is very plain gives a verdict. */
const WEB_TRUST = 0.85;

/** Shown and weighed, but never enough for a verdict. */
export const DOUBTFUL = 0.7;

function fromReading(reading: Reading): Testimony {
  const { kind: sourceKind, stated, contradicted, quoted } = reading;
  const inOrder = quoted.toSorted((a, b) => a.position - b.position);
  const text = inOrder
    .map(({ text, position }, at) =>
      at > 0 && position > inOrder[at - 1]!.position + 1 ? `… ${text}` : text,
    )
    .join(' ');
  const passage = { text, source: quoted[0].cite(), sourceKind };
  const side = sideOf(reading);
  // What a source is silent on is as likely true as false.
  const truth = (1 + (sourceKind === 'web' ? WEB_TRUST : 1) * (stated - contradicted)) / 2;
  if (side === 'stated') return { ...passage, kind: 'supports', strength: truth };
  if (side === 'contradicted') {
    // Of two documents that disagree, either may be the wrong one.
    const strength = Math.min(1 - truth, sourceKind === 'document' ? DOUBTFUL : 1);
    return { ...passage, kind: 'contradicts', strength };
  }
  if (sourceKind !== 'given') return { ...passage, kind: null, strength: 0 };
  const leaning = stated + UNSTATED_BUT_TRUE * (1 - stated - contradicted);
  const strength = Math.min(Math.max(leaning, 1 - leaning), DOUBTFUL);
  return { ...passage, kind: leaning > 0.5 ? 'supports' : 'contradicts', strength, isSilent: true };
}

/** Text that was given as a claim's ground counts against it by not stating it. */
const UNSTATED_BUT_TRUE = 0.2;

/** About one in twenty disagreements is with the wrong setting. */
const EXACT = 0.95;

export function fromComparison({ agrees, statement, source }: ExactComparison): Testimony {
  return {
    text: statement,
    source,
    sourceKind: 'code',
    kind: agrees ? 'supports' : 'contradicts',
    strength: EXACT,
  };
}

export function addPassage(inquiry: Inquiry, statement: TreeNode, testimony: Testimony): void {
  const { text, source, sourceKind, kind, strength, isSilent } = testimony;
  const id = freeId(inquiry.nodes, 'E');
  const stance = kind === null || isSilent ? null : kind === 'supports' ? 'for' : 'against';
  const fields = { stance, pruned: kind === null, sourceKind, ...(source && { source }) } as const;
  inquiry.nodes.push(newNode({ id, parent: statement.id, kind: 'evidence', text, ...fields }));
  if (kind) inquiry.relations.push({ from: id, to: statement.id, kind, strength });
}
