import { addAnswer, answerBlindly } from '../tree/blind-question.js';
import { assess } from '../tree/explanations.js';
import type { EvidenceReader } from '../tree/grounding.js';
import type { Inquiry } from '../tree/inquiry.js';
import { negateCheaply } from '../tree/negation.js';
import { beliefPrompt } from '../tree/prompts.js';
import { explain, weigh } from '../tree/reasons.js';
import type { TreeNode } from '../report/report.js';
import type { CheckOptions } from '../request.js';
import { restate } from '../tree/restate.js';

/** One reason each way and a blind question; a second level only where pruning left nothing to go by. */
export async function maieutic(
  inquiry: Inquiry,
  { shape: { depth = 2 } = {}, brief }: CheckOptions,
  reader: EvidenceReader,
): Promise<void> {
  const open = await restate(inquiry);
  // Alone, so that there is a first leaning to show before anything is written.
  await Promise.all(
    open.map(async ({ id, text }) => inquiry.update(id, { pTrue: await inquiry.judge(beliefPrompt(text)) })),
  );
  inquiry.isBrief = brief === true && isBelievedAtOnce(inquiry, open);
  if (inquiry.isBrief) return;

  inquiry.announce('Writing explanations');
  const roots = open.map(({ id }) => inquiry.node(id));
  const [reasons, answers] = await Promise.all([
    explain(inquiry, roots),
    Promise.all(roots.map((root) => answerBlindly(inquiry, root))),
    assess(inquiry, roots, negateCheaply),
  ]);
  // Added only now, so that the tree's order does not depend on which reply came first.
  const recalled = roots.flatMap((root, at) => (answers[at] ? addAnswer(inquiry, root, answers[at]) : []));
  await weigh(inquiry, [...recalled, ...reasons], reader);

  const doubtful = mostTellingDoubt(inquiry);
  if (depth < 2 || !doubtful) return;
  inquiry.announce('Explaining a doubtful explanation');
  await weigh(inquiry, await explain(inquiry, [doubtful]), reader);
}

/** From here a tree hardly ever ends in a refutation. */
const BELIEVED = 0.6;

function isBelievedAtOnce(inquiry: Inquiry, roots: readonly TreeNode[]): boolean {
  const { nodes, profile } = inquiry.report({ brief: true });
  const isBelieved = ({ id }: TreeNode): boolean =>
    nodes.find((node) => node.id === id)!.marginal! >= BELIEVED;
  return profile.briefBelief > 0 && roots.length > 0 && roots.every(isBelieved);
}

/** Where every reason that bears on the claim was pruned, the one that says most about it. */
function mostTellingDoubt({ nodes, relations }: Inquiry): TreeNode | undefined {
  const bearing = (node: TreeNode): number =>
    relations.reduce((sum, { from, strength }) => (from === node.id ? sum + strength : sum), 0);
  const telling = nodes.filter((node) => bearing(node) > 0.5);
  if (telling.some(({ pruned }) => !pruned)) return undefined;
  return telling.filter(({ pTrue }) => pTrue !== null).sort((a, b) => bearing(b) - bearing(a))[0];
}
