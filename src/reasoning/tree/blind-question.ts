// A model that is shown a wrong name, date or number tends to agree with it. Asked without it, it says what it knows.
import { hasName } from '../report/difficulty.js';
import { coverage, termsOf } from '../../language/terms.js';
import { EXPLANATION_TOKENS } from './explanations.js';
import type { Inquiry } from './inquiry.js';
import { blindAnswerPrompt, blindQuestionPrompt } from './prompts.js';
import { CLAIM_ID, type Report, type TreeNode } from '../report/report.js';
import { freeId, newNode } from './tree.js';

const NUMBER =
  /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|million)\b/;

/** A question about a name has one answer only if the rest of the statement holds another name, or "the …". */
function hasDetail(statement: string): boolean {
  const predicate = statement.replace(/^\S+(?: \p{Lu}\S*)*/u, '');
  return NUMBER.test(statement) || (hasName(statement) && /\p{Lu}| the /u.test(predicate));
}

/** Null where the statement has no name, date or number to ask for, or the question would give it away. */
export async function writeBlindQuestion(inquiry: Inquiry, { text }: TreeNode): Promise<string | null> {
  if (!hasDetail(text)) return null;
  const question = await inquiry.rewrite(blindQuestionPrompt, text);
  if (question === null || !/\b(?:who|whom|whose|what|when|where|which|how)\b.*\?$/i.test(question))
    return null;
  return coverage(termsOf(text), new Set(termsOf(question))) < 1 ? question : null;
}

export async function answerBlindly(inquiry: Inquiry, root: TreeNode, question: string): Promise<TreeNode[]> {
  const prompt = blindAnswerPrompt(question);
  const text = await inquiry.write({ prompt, maxTokens: EXPLANATION_TOKENS, temperature: 0, seed: 0 });
  if (text === null) return [];
  const node = newNode({ id: freeId(inquiry.nodes, 'A'), parent: root.id, kind: 'answer', text });
  inquiry.nodes.push(node);
  return [node];
}

/** The blind answer, where it says what a refuted claim says but for a detail. It has still to be checked. */
export function proposeCorrection({ claim, nodes, relations }: Report): string | null {
  const answer = nodes.find(({ kind, parent }) => kind === 'answer' && parent === CLAIM_ID);
  if (!answer?.value || claim !== nodes[0]!.text) return null;
  // A second level and a second check together would take more than eight rounds.
  if (nodes.some(({ parent }) => parent !== null && parent !== CLAIM_ID)) return null;
  const contradicts = relations.some(
    ({ from, kind, whenFalse }) => from === answer.id && kind === 'contradicts' && !whenFalse,
  );
  const [before, after] = [termsOf(claim), termsOf(answer.text)];
  const lost = before.filter((term) => !after.includes(term)).length;
  const isSmallChange = lost <= Math.min(3, before.length / 2) && Math.abs(after.length - before.length) <= 2;
  return contradicts && isSmallChange ? answer.text : null;
}
