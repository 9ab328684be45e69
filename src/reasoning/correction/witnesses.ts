import type { Evidence } from '../../evidence/passage.js';
import { premiseOf } from '../../evidence/reading/window.js';
import type { Report, TreeNode } from '../report/report.js';
import { isRoot, isTrusted } from '../tree/tree.js';

/** A statement that may hold the right value. */
export interface Witness {
  readonly text: string;
  /** With the headings that say what "It" is. */
  readonly premise: string;
}

/** What sources and the user hold true, and what only the model does. The weightiest come first. */
export function witnessesOf(
  { nodes, deciding }: Report,
  evidence: readonly Evidence[],
): Record<'trusted' | 'recalled', Witness[]> {
  const weight = ({ id, kind, marginal, pTrue }: TreeNode): number =>
    // The blind answer was written without sight of the wrong value.
    2 * Number(kind === 'answer') + Number(deciding.includes(id)) + (marginal ?? pTrue ?? 0);
  const held = nodes
    .filter((node) => !isRoot(node) && (node.value ?? (node.pTrue ?? 0) > 0.5))
    .sort((a, b) => weight(b) - weight(a));
  const witnesses = held.map((node) => {
    const { kind, text, sourceKind } = node;
    const premise = kind === 'evidence' ? inContext(text, evidence) : undefined;
    // Only the model's reasons lead again to an article that one of them led to.
    const isLookedUp = !premise && (sourceKind === 'encyclopedia' || sourceKind === 'web');
    return { text, premise: premise ?? text, needsModel: !isTrusted(node) || isLookedUp };
  });
  return {
    trusted: witnesses.filter(({ needsModel }) => !needsModel),
    recalled: witnesses.filter(({ needsModel }) => needsModel),
  };
}

function inContext(quoted: string, evidence: readonly Evidence[]): string | undefined {
  const found = evidence.flatMap(({ passages }) => passages.filter(({ text }) => quoted.includes(text)));
  const [longest] = found.toSorted((a, b) => b.text.length - a.text.length);
  return longest && premiseOf([{ ...longest, text: quoted }]);
}
