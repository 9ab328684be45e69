import { leansOnContext } from '../../claims/stand-alone.js';
import { denies } from '../../language/denial.js';
import { coverage, termsOf } from '../../language/terms.js';
import { CLAIM_ID, type TreeNode } from '../report/report.js';
import type { Inquiry } from './inquiry.js';
import { partNodes } from './parts.js';
import { statementPrompt } from './prompts.js';

/** Each takes a tree of its own. Open parts beyond these stay open, and so keep the claim from being supported. */
const MOST_PARTS = 4;

/**
 * The statements to reason about: the claim, the statement that a yes/no question asks about, or those parts of a
 * compound claim that evidence has left open. A rewording that loses or adds something is not used.
 */
export async function restate(inquiry: Inquiry): Promise<TreeNode[]> {
  const grounded = inquiry.nodes.filter(({ kind }) => kind === 'part');
  if (grounded.length > 0)
    return grounded
      .filter(({ id, text }) => !inquiry.isSettled(id) && !leansOnContext(text))
      .slice(0, MOST_PARTS);
  const { text } = inquiry.node(CLAIM_ID);
  if (/\?["”']?$/.test(text)) {
    const reply = await inquiry.rewrite(statementPrompt, text);
    const statement = reply?.replace(/^yes, (.)/i, (_, first: string) => first.toUpperCase());
    if (statement && saysTheSame(text, statement)) inquiry.update(CLAIM_ID, { text: statement });
    return [inquiry.node(CLAIM_ID)];
  }
  const parts = partNodes(text);
  if (!(await canStandFor(text, parts, inquiry))) return [inquiry.node(CLAIM_ID)];
  inquiry.nodes.push(...parts);
  return parts;
}

/** The model sees a part with nothing around it, so it must be whole, and say nothing that the claim does not. */
async function canStandFor(claim: string, parts: readonly TreeNode[], inquiry: Inquiry): Promise<boolean> {
  if (parts.length === 0 || parts.length > MOST_PARTS || parts.some(({ text }) => leansOnContext(text)))
    return false;
  const pairs = parts.map(({ text }) => ({ premise: claim, hypothesis: text }));
  return (await inquiry.verifier.relate(pairs, inquiry.signal)).every(({ entail }) => entail > 0.5);
}

function saysTheSame(original: string, reworded: string): boolean {
  const [before, after] = [termsOf(original), termsOf(reworded)];
  const losesNothing = coverage(before, new Set(after)) === 1;
  return losesNothing && coverage(after, new Set(before)) >= 0.75 && denies(original) === denies(reworded);
}
