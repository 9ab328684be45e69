// A model that is shown a wrong name, date or number tends to agree with it. Asked without it, it says what it knows.
import { hasName } from '../report/difficulty.js';
import { coverage, termsOf } from '../../language/terms.js';
import { EXPLANATION_TOKENS } from './explanations.js';
import type { Inquiry } from './inquiry.js';
import { blindAnswerPrompt, blindQuestionPrompt } from './prompts.js';
import type { TreeNode } from '../report/report.js';
import { freeId, newNode } from './tree.js';

const NUMBER =
  /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|million)\b/;

/** A question about a name has one answer only if the rest of the statement holds another name, or "the …". */
function hasDetail(statement: string): boolean {
  const predicate = statement.replace(/^\S+(?: \p{Lu}\S*)*/u, '');
  return NUMBER.test(statement) || (hasName(statement) && /\p{Lu}| the /u.test(predicate));
}

/** Null where the statement has no name, date or number to ask for, or the question would give it away. */
async function writeBlindQuestion(inquiry: Inquiry, { text }: TreeNode): Promise<string | null> {
  if (!hasDetail(text)) return null;
  const question = await inquiry.rewrite(blindQuestionPrompt, text);
  if (question === null || !/\b(?:who|whom|whose|what|when|where|which|how)\b.*\?$/i.test(question))
    return null;
  return coverage(termsOf(text), new Set(termsOf(question))) < 1 ? question : null;
}

/** What the model says of a statement's name, date or number when it is not shown it. */
export async function answerBlindly(inquiry: Inquiry, root: TreeNode): Promise<string | null> {
  const question = await writeBlindQuestion(inquiry, root);
  if (question === null) return null;
  const prompt = blindAnswerPrompt(question);
  return inquiry.write({ prompt, maxTokens: EXPLANATION_TOKENS, temperature: 0, seed: 0 });
}

export function addAnswer(inquiry: Inquiry, root: TreeNode, text: string): TreeNode {
  const node = newNode({ id: freeId(inquiry.nodes, 'A'), parent: root.id, kind: 'answer', text });
  inquiry.nodes.push(node);
  return node;
}
