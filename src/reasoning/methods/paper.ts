import { isIntegral } from '../tree/belief.js';
import { likelihoodRelations, orderedPairs, verifierRelations } from '../tree/consistency.js';
import { abduce, assess } from '../tree/explanations.js';
import type { Inquiry } from '../tree/inquiry.js';
import { negateByModel, negateByPrefix } from '../tree/negation.js';
import { CLAIM_ID, type TreeNode } from '../report/report.js';
import type { TreeShape } from '../request.js';
import { prune } from '../tree/tree.js';

/** The configuration of section 4 of the paper. */
const PAPER_SHAPE: TreeShape = {
  depth: 2,
  width: 3,
  decoding: 'adaptive',
  abductive: true,
  negation: 'model',
  consistency: 'verifier',
};

/** Section 3 of the paper. */
export async function paper(inquiry: Inquiry, changes: Partial<TreeShape>): Promise<void> {
  const shape = { ...PAPER_SHAPE, ...changes };
  await growTree(inquiry, shape);
  inquiry.nodes = prune(inquiry.nodes, isIntegral);
  inquiry.announce('Comparing explanations');
  if (shape.consistency === 'verifier') return relateAllPairs(inquiry);
  const explanations = inquiry.nodes.filter(({ kind, pruned }) => kind === 'explanation' && !pruned);
  inquiry.relations.push(...(await likelihoodRelations(inquiry, explanations)));
}

/** Algorithm 1, which misprints its test: the nodes that are not integral are the ones to expand. */
async function growTree(inquiry: Inquiry, shape: TreeShape): Promise<void> {
  const claim = inquiry.node(CLAIM_ID);
  let frontier: TreeNode[] = [claim];
  for (let depth = 1; depth <= shape.depth && frontier.length > 0; depth++) {
    inquiry.announce(depth === 1 ? 'Writing explanations' : 'Explaining the doubtful explanations');
    const samples = shape.decoding === 'nucleus' || (shape.decoding === 'adaptive' && depth === 1);
    const level = await abduce(inquiry, frontier, {
      width: depth === 1 ? shape.width : 1,
      temperature: samples ? 1 : 0,
      abductive: shape.abductive,
    });
    inquiry.announce('Testing each against its negation');
    await assess(
      inquiry,
      depth === 1 ? [claim, ...level] : level,
      shape.negation === 'model' ? negateByModel : negateByPrefix,
    );
    frontier = level.map(({ id }) => inquiry.node(id)).filter((node) => !isIntegral(node));
  }
}

/** Section 3.4: every ordered pair of statements, each clause with weight 1. */
export async function relateAllPairs(inquiry: Inquiry): Promise<void> {
  const nodes = inquiry.nodes.filter(
    ({ kind, pruned }) => !pruned && (kind === 'claim' || kind === 'explanation'),
  );
  const relations = await verifierRelations(inquiry, orderedPairs(nodes));
  inquiry.relations.push(...relations.map((relation) => ({ ...relation, strength: 1 })));
}
