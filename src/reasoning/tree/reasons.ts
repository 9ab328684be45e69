// What happens to a statement once the model has written it, in a check or when the user digs deeper.
import { withoutContrast } from '../../language/contrast.js';
import { partsOf } from '../../claims/parts.js';
import { leansOnContext, standAloneByGrammar } from '../../claims/stand-alone.js';
import type { TreeNode } from '../report/report.js';
import { isToldFromNegation } from './belief.js';
import { bearingOf, link } from './consistency.js';
import { abduce, assess } from './explanations.js';
import type { EvidenceReader } from './grounding.js';
import type { Inquiry } from './inquiry.js';
import { negateCheaply } from './negation.js';
import { dropRepeats } from './repeats.js';
import { prune, sourcedIds } from './tree.js';

const MOST_ASSERTIONS = 2;

/** One explanation each way under each parent, with a node for each assertion, since only one at a time can be negated. */
export function explain(
  inquiry: Inquiry,
  parents: readonly TreeNode[],
  temperature = 0,
): Promise<TreeNode[]> {
  return abduce(inquiry, parents, { width: 1, temperature, abductive: true, split: assertionsIn });
}

function assertionsIn(explanation: string, explained: string): string[] {
  const text = withoutContrast(standAloneByGrammar(explanation, { before: [explained] }));
  const parts = partsOf(text);
  return parts.length > MOST_ASSERTIONS || parts.some(leansOnContext) ? [text] : parts.map(withoutContrast);
}

/**
 * Merges repeats, reads what is left against the sources, prunes, and links. The model is asked what it believes only
 * where that can matter: of a statement that bears on another, and that no passage speaks of. Returns those that were new.
 */
export async function weigh(
  inquiry: Inquiry,
  added: readonly TreeNode[],
  reader: EvidenceReader,
): Promise<TreeNode[]> {
  inquiry.announce('Comparing explanations');
  const fresh = await dropRepeats(inquiry, added);
  await reader.readReasons(fresh);
  const sourced = sourcedIds(inquiry.nodes);
  const bearings = await Promise.all(fresh.map((node) => bearingOf(inquiry, node)));
  const open = fresh.filter(({ id, kind }, at) => kind === 'explanation' && bearings[at] && !sourced.has(id));

  inquiry.announce('Testing each against its negation');
  await assess(inquiry, open, negateCheaply);
  inquiry.nodes = prune(inquiry.nodes, (node) =>
    fresh.some(({ id }) => id === node.id) ? sourced.has(node.id) || isToldFromNegation(node) : !node.pruned,
  );
  await link(inquiry, fresh);
  return fresh;
}
