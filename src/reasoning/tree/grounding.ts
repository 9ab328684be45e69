import type { ExactComparison } from '../../code/exact.js';
import type { Source } from '../../core/places.js';
import type { Evidence, SourceKind } from '../../evidence/passage.js';
import { readEvidence, sideOf, type Reading } from '../../evidence/reading/read.js';
import type { Change } from '../../evidence/reading/values.js';
import { saysMoreThan } from '../../language/clauses.js';
import { coverage, termsOf } from '../../language/terms.js';
import { CLAIM_ID, type Grounding, type Relation, type TreeNode } from '../report/report.js';
import type { Inquiry } from './inquiry.js';
import { partNodes } from './parts.js';
import { readAgain } from './second-reader.js';
import { freeId, newNode } from './tree.js';

export interface Grounds {
  readonly evidence: readonly Evidence[];
  readonly comparisons: readonly ExactComparison[];
  /** Whether the language model may read a source's passages. */
  readonly mayRead: (source: Omit<Evidence, 'passages'>) => boolean;
}

/** What a passage says of a statement. `strength` is the probability that this is right. */
interface Testimony extends Pick<Relation, 'strength'> {
  /** Null for a passage that is only the nearest. */
  readonly kind: Relation['kind'] | null;
  readonly text: string;
  readonly source: Source | undefined;
  readonly sourceKind: SourceKind;
  /** It settles nothing, and `kind` is only the way that it leans. */
  readonly isSilent?: true;
  /** It bears out some of the statement, and says nothing of the rest. */
  readonly isPartial?: true;
  readonly change?: Change;
}

/**
 * Reads each part of the claim against the evidence, and adds the passages that bear on it to the tree.
 * Returns what the sources say as a whole, and the value that they have in place of a wrong one.
 */
export async function ground(
  inquiry: Inquiry,
  grounds: Grounds,
): Promise<{ grounding: Grounding; change?: Change }> {
  const claim = inquiry.node(CLAIM_ID);
  const parts = partNodes(claim.text);
  const roots = parts.length > 0 ? parts : [claim];

  const isRefutedExactly = grounds.comparisons.some(({ agrees }) => !agrees);
  const found = await Promise.all(
    roots.map(async (root): Promise<Testimony[]> => {
      const compared = grounds.comparisons.filter((comparison) => partWith(comparison, roots) === root);
      const wrong = compared.find(({ agrees }) => !agrees);
      const exact = compared[0] && fromComparison(wrong ?? compared[0]);
      if (
        exact &&
        (wrong ||
          !saysMoreThan(
            root.text,
            compared.map(({ stated }) => stated),
          ))
      )
        return [exact];
      const read = isRefutedExactly ? [] : await testimoniesOn(root.text, inquiry, grounds);
      return exact && read.every(({ kind, isSilent }) => !kind || isSilent)
        ? [{ ...exact, strength: DOUBTFUL, isPartial: true }]
        : read;
    }),
  );

  // Parts that no passage speaks of would only make the claim look unlikely.
  const isSplit = parts.length > 0 && found.flat().some(({ kind }) => kind !== null);
  if (isSplit) inquiry.nodes.push(...parts);
  for (const [index, testimonies] of (isSplit ? found : [found.flat().slice(0, 2)]).entries())
    for (const testimony of testimonies) addPassage(inquiry, isSplit ? parts[index]! : claim, testimony);

  const against = found.flat().find(({ kind, isSilent }) => kind === 'contradicts' && !isSilent);
  if (against) return { grounding: 'contradicted', change: against.change };
  const stated = found.filter((testimonies) =>
    testimonies.some(({ kind, isSilent }) => kind === 'supports' && !isSilent),
  ).length;
  const isWhole = stated === roots.length && !found.flat().some(({ isPartial }) => isPartial);
  return { grounding: isWhole ? 'stated' : stated > 0 ? 'partly-stated' : 'not-stated' };
}

/** Of the parts that have a compared value, the one that shares most words with what the code says. */
function partWith({ stated, statement }: ExactComparison, parts: readonly TreeNode[]): TreeNode {
  const having = parts.filter(({ text }) => text.includes(stated));
  const shared = ({ text }: TreeNode): number => coverage(termsOf(statement), new Set(termsOf(text)));
  return having.toSorted((a, b) => shared(b) - shared(a))[0] ?? parts[0]!;
}

/** Passages that agree are seldom independent, and the verifier repeats its mistakes, so they are not added up. */
async function testimoniesOn(
  statement: string,
  inquiry: Inquiry,
  { evidence, mayRead }: Grounds,
): Promise<Testimony[]> {
  const readings = await Promise.all(
    evidence.map(async (source) => {
      const [first, ...others] = await readEvidence(statement, source, inquiry, inquiry.signal);
      if (!first) return [];
      return [
        others.length === 0 && mayRead(source) ? await readAgain(statement, first, inquiry) : first,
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
const DOUBTFUL = 0.7;

function fromReading(reading: Reading): Testimony {
  const { kind: sourceKind, stated, contradicted, quoted, change } = reading;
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
    return { ...passage, kind: 'contradicts', strength, change };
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

function fromComparison({ agrees, statement, source }: ExactComparison): Testimony {
  return {
    text: statement,
    source,
    sourceKind: 'code',
    kind: agrees ? 'supports' : 'contradicts',
    strength: EXACT,
  };
}

function addPassage(inquiry: Inquiry, root: TreeNode, testimony: Testimony): void {
  const { text, source, sourceKind, kind, strength, isSilent } = testimony;
  const id = freeId(inquiry.nodes, 'E');
  const stance = kind === null || isSilent ? null : kind === 'supports' ? 'for' : 'against';
  const fields = { stance, pruned: kind === null, sourceKind, ...(source && { source }) } as const;
  inquiry.nodes.push(newNode({ id, parent: root.id, kind: 'evidence', text, ...fields }));
  if (kind) inquiry.relations.push({ from: id, to: root.id, kind, strength });
}
