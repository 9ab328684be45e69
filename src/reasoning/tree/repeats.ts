import type { TreeNode } from '../report/report.js';
import { bearingOf } from './consistency.js';
import type { Inquiry } from './inquiry.js';
import { coverage, termsOf, wordsOf } from '../../language/terms.js';
import { ancestorsOf, isReason } from './tree.js';

const ENTAILED = 0.8;

/** Takes out each new statement that says what the tree says already, so that no belief counts twice. Returns the rest. */
export async function dropRepeats(inquiry: Inquiry, added: readonly TreeNode[]): Promise<TreeNode[]> {
  const fresh: TreeNode[] = [];
  for (const node of added) {
    const reasons = inquiry.nodes.filter(
      (other) => isReason(other) && !added.some(({ id }) => id === other.id),
    );
    const ancestors = ancestorsOf(inquiry.nodes, node);
    const others = [...reasons, ...fresh].filter(({ id }) => !ancestors.some((above) => above.id === id));
    const isKept = !(await isCircular(inquiry, node, ancestors)) && !(await mergeInto(inquiry, node, others));
    if (isKept) fresh.push(node);
    else inquiry.nodes = inquiry.nodes.filter(({ id }) => id !== node.id);
  }
  return fresh.map(({ id }) => inquiry.node(id));
}

export async function meansTheSame(inquiry: Inquiry, one: string, other: string): Promise<boolean> {
  return (await entails(inquiry, one, other)) && entails(inquiry, other, one);
}

/** An answer was recalled without the claim in sight, so it is a witness even in the claim's own words. */
async function isCircular(
  inquiry: Inquiry,
  node: TreeNode,
  ancestors: readonly TreeNode[],
): Promise<boolean> {
  if (node.kind === 'answer') return false;
  for (const { text, negation } of ancestors) {
    if (await meansTheSame(inquiry, node.text, text)) return true;
    // The verifier takes "not a gas" to imply "a metal", so a bare denial is known by having no word of its own.
    const isBare = coverage(termsOf(node.text), new Set(termsOf(`${text} ${negation}`))) === 1;
    if (negation && isBare && (await meansTheSame(inquiry, node.text, negation))) return true;
  }
  return false;
}

/** Two reasons are one where either implies the other, and they bear on the same claim in the same way. */
async function mergeInto(inquiry: Inquiry, node: TreeNode, others: readonly TreeNode[]): Promise<boolean> {
  const root = ancestorsOf(inquiry.nodes, node).at(-1)!;
  const bearing = await bearingOf(inquiry, node);
  for (const other of others) {
    if (ancestorsOf(inquiry.nodes, other).at(-1)!.id !== root.id) continue;
    if ((await bearingOf(inquiry, other)) !== bearing) continue;
    if (!(await entails(inquiry, other.text, node.text)) && !(await entails(inquiry, node.text, other.text)))
      continue;
    // Given for both answers, it has no side until the verifier finds one.
    if (other.parent === node.parent && other.stance !== node.stance)
      inquiry.update(other.id, { stance: null });
    return true;
  }
  return false;
}

async function entails(inquiry: Inquiry, premise: string, hypothesis: string): Promise<boolean> {
  if (wordsOf(premise).join(' ') === wordsOf(hypothesis).join(' ')) return true;
  const [scores] = await inquiry.verifier.relate([{ premise, hypothesis }], inquiry.signal);
  return scores!.entail >= ENTAILED;
}
