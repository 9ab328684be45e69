import { negateByRule } from '../../language/negation.js';
import type { Inquiry } from './inquiry.js';
import { negationPrompt } from './prompts.js';
import type { TreeNode } from '../report/report.js';

/** Returns a promise only where it asks the model. */
export type Negator = (node: TreeNode, inquiry: Inquiry) => string | Promise<string>;

export function negateByPrefix({ text }: Pick<TreeNode, 'text'>): string {
  const clause = text.replace(/^(?:The|An?|It|There|Some|Most|All)\b/, (word) => word.toLowerCase());
  return `It is wrong to say that ${clause}`;
}

export async function negateByModel(node: TreeNode, inquiry: Inquiry): Promise<string> {
  const negated = await inquiry.rewrite(negationPrompt, node.text);
  return negated === null || negated === node.text ? negateByPrefix(node) : negated;
}

/** With no request: by rule where grammar allows, and otherwise by prefix. */
export function negateCheaply(node: Pick<TreeNode, 'text'>): string {
  return negateByRule(node.text) ?? negateByPrefix(node);
}
