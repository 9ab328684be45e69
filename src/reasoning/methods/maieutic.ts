import { beliefWeight, isToldFromNegation } from '../tree/belief.js';
import { answerBlindly, writeBlindQuestion } from '../tree/blind-question.js';
import { type Comparison, verifierRelations } from '../tree/consistency.js';
import { wordsOf } from '../../language/terms.js';
import { abduce, assess } from '../tree/explanations.js';
import type { Inquiry } from '../tree/inquiry.js';
import { negateCheaply } from '../tree/negation.js';
import { beliefPrompt } from '../tree/prompts.js';
import type { TreeNode } from '../report/report.js';
import type { TreeShape } from '../request.js';
import { restate } from '../tree/restate.js';
import { isRoot, prune } from '../tree/tree.js';

/** One reason each way and a blind question; a second level only where pruning left nothing to go by. */
export async function maieutic(inquiry: Inquiry, { depth = 2 }: Partial<TreeShape>): Promise<void> {
  const roots = await restate(inquiry);
  // Alone, so that there is a first leaning to show before anything is written.
  await Promise.all(
    roots.map(async ({ id, text }) => inquiry.update(id, { pTrue: await inquiry.judge(beliefPrompt(text)) })),
  );

  inquiry.announce('Writing explanations');
  const [reasons, questions] = await Promise.all([
    explain(inquiry, roots),
    Promise.all(roots.map((root) => writeBlindQuestion(inquiry, root))),
  ]);
  inquiry.announce('Testing each against its negation');
  const answers = roots.map((root, index) =>
    questions[index] ? answerBlindly(inquiry, root, questions[index]) : [],
  );
  const [recalled] = await Promise.all([
    Promise.all(answers),
    assess(inquiry, [...roots.map(({ id }) => inquiry.node(id)), ...reasons], negateCheaply),
  ]);
  await settle(inquiry, [...reasons, ...recalled.flat()]);

  const doubtful = mostTellingDoubt(inquiry);
  if (depth < 2 || !doubtful) return;
  inquiry.announce('Explaining a doubtful explanation');
  const deeper = await explain(inquiry, [doubtful]);
  await assess(inquiry, deeper, negateCheaply);
  await settle(inquiry, deeper);
}

/** One explanation each way. One that only repeats a statement is dropped, so that no belief counts twice. */
async function explain(inquiry: Inquiry, parents: readonly TreeNode[]): Promise<TreeNode[]> {
  const written = await abduce(inquiry, parents, { width: 1, temperature: 0, abductive: true });
  const wording = ({ text }: TreeNode): string => wordsOf(text).join(' ');
  const fresh = written.filter((node) => {
    const near = inquiry.nodes.filter(
      (other) => isRoot(other) || [other.id, other.parent].includes(node.parent),
    );
    const first = near.find((other) => wording(other) === wording(node))!;
    // Given for both answers, it has no side until the verifier finds one.
    if (first !== node && first.parent === node.parent) inquiry.update(first.id, { stance: null });
    return first.id === node.id;
  });
  inquiry.nodes = inquiry.nodes.filter((node) => fresh.includes(node) || !written.includes(node));
  return fresh;
}

async function settle(inquiry: Inquiry, added: readonly TreeNode[]): Promise<void> {
  inquiry.nodes = prune(inquiry.nodes, isToldFromNegation);
  inquiry.announce('Comparing explanations');
  await link(inquiry, added);
}

/** Where every explanation that bears on the claim was pruned, the one that says most about it. */
function mostTellingDoubt({ nodes, relations }: Inquiry): TreeNode | undefined {
  const bearing = (node: TreeNode): number =>
    relations.reduce((sum, { from, strength }) => (from === node.id ? sum + strength : sum), 0);
  const telling = nodes.filter((node) => node.kind === 'explanation' && bearing(node) > 0.5);
  if (telling.some(({ pruned }) => !pruned)) return undefined;
  return telling.filter(({ pTrue }) => pTrue !== null).sort((a, b) => bearing(b) - bearing(a))[0];
}

/**
 * Has the verifier compare each statement with its parent and with the claim that it stands under. The form of it
 * that the model believes is read against the claim and against the claim's negation.
 */
export async function link(inquiry: Inquiry, statements: readonly TreeNode[]): Promise<void> {
  const comparisons = statements.flatMap(({ id }): Comparison[] => {
    const from = inquiry.node(id);
    const parent = inquiry.node(from.parent!);
    let root = parent;
    while (!isRoot(root)) root = inquiry.node(root.parent!);
    const believed: Comparison = {
      from,
      to: root,
      ...((beliefWeight(from) ?? 0) < 0 && { whenFalse: true }),
    };
    return [
      ...[...new Set([root, parent])].map((to) => ({ from, to })),
      ...(believed.whenFalse ? [believed] : []),
      ...(from.kind === 'explanation' ? [{ ...believed, viaNegation: true as const }] : []),
    ];
  });
  inquiry.relations.push(...(await verifierRelations(inquiry, comparisons)));
}
