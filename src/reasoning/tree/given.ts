import { MaieuticError } from '../../core/errors.js';
import type { Inquiry } from './inquiry.js';
import { link } from './consistency.js';
import { relateAllPairs } from '../methods/paper.js';
import { CLAIM_ID, type Method } from '../report/report.js';
import type { GivenTree } from '../request.js';
import { newNode } from './tree.js';

/** Takes a tree as it is, without pruning, and has the verifier link it. */
export async function takeTree(
  inquiry: Inquiry,
  { negation, nodes }: GivenTree,
  method: Method,
): Promise<void> {
  for (const { path, text, ...beliefs } of nodes.toSorted((a, b) => a.path.length - b.path.length)) {
    if (path === '') {
      inquiry.update(CLAIM_ID, { ...beliefs, negation: beliefs.negation ?? negation });
      continue;
    }
    const [, above, answer] = /^(.*)([TF])\d+$/.exec(path) ?? [];
    const parent = inquiry.nodes.find(({ id }) => id === above)?.id ?? CLAIM_ID;
    const stance = answer === 'T' ? 'for' : 'against';
    inquiry.nodes.push(newNode({ id: path, parent, kind: 'explanation', stance, text, ...beliefs }));
  }
  if (method === 'maieutic') return link(inquiry, inquiry.nodes.slice(1));
  if (method === 'paper') return relateAllPairs(inquiry);
  if (method !== 'direct') {
    throw new MaieuticError(
      'unsupported',
      `The method ${method} writes its own reasoning, so it cannot take a given tree. Use maieutic, paper or direct, or remove "nodes" from the row.`,
    );
  }
}
