import { denies } from '../../language/denial.js';
import { coverage, termsOf } from '../../language/terms.js';
import type { Inquiry } from './inquiry.js';
import { PART_SEPARATOR, partsPrompt, statementPrompt } from './prompts.js';
import { CLAIM_ID, type TreeNode } from '../report/report.js';
import { newNode } from './tree.js';

const MAX_PARTS = 4;
const JOINED_CLAUSES =
  /; |, (?:and|but|while|whereas) (?:\w+ ){1,3}(?:is|are|was|were|has|have|had|can|\w+(?:ed|s)) | (?:and|but) (?:(?:it|he|she|they) \w+|is|are|was|were|has|have|had|won|wrote|became|lies?|\w{2,}ed (?:in|by|at|the|an?)) /;
/** With these, the clauses are not each asserted. */
const CONDITIONAL = /\b(?:if|unless|either|or|when|because|so|that)\b/i;

function isQuestion(claim: string): boolean {
  return /\?["”']?$/.test(claim);
}

/**
 * The statements to reason about: the claim, the statement that a yes/no question asks about, or the parts of a
 * compound claim. A rewording that loses or adds something is not used.
 */
export async function restate(inquiry: Inquiry): Promise<TreeNode[]> {
  const { text } = inquiry.node(CLAIM_ID);
  if (isQuestion(text)) {
    const reply = await inquiry.rewrite(statementPrompt, text);
    const statement = reply?.replace(/^yes, (.)/i, (_, first: string) => first.toUpperCase());
    if (statement && saysTheSame(text, statement)) inquiry.update(CLAIM_ID, { text: statement });
  } else if (JOINED_CLAUSES.test(text) && !CONDITIONAL.test(text)) {
    const parts = await split(inquiry, text);
    const nodes = parts.map((part, index) =>
      newNode({ id: `P${index}`, parent: CLAIM_ID, kind: 'part', text: part }),
    );
    inquiry.nodes.push(...nodes);
    if (nodes.length > 0) return nodes;
  }
  return [inquiry.node(CLAIM_ID)];
}

async function split(inquiry: Inquiry, claim: string): Promise<string[]> {
  const parts = (await inquiry.rewrite(partsPrompt, claim))?.split(PART_SEPARATOR) ?? [];
  if (parts.length < 2 || parts.length > MAX_PARTS || !saysTheSame(claim, parts.join(' '))) return [];
  const pairs = parts.map((hypothesis) => ({ premise: claim, hypothesis }));
  const scores = await inquiry.verifier.relate(pairs, inquiry.signal);
  return scores.every(({ entail }) => entail > 0.5) ? parts : [];
}

function saysTheSame(original: string, reworded: string): boolean {
  const [before, after] = [termsOf(original), termsOf(reworded)];
  const losesNothing = coverage(before, new Set(after)) === 1;
  return losesNothing && coverage(after, new Set(before)) >= 0.75 && denies(original) === denies(reworded);
}
