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

const AUXILIARY =
  /^(?<subject>.+?) (?:(?<verb>is|are|was|were|can|could|will|would|(?:has|have|had)(?= (?:not|never|been)\b)|(?:do|does|did)(?= not\b|n['’]t))(?<denial> not(?! only)| never|n['’]t|not|(?<=can)['’]t)?) (?<rest>.+)$/;
/** A subject with a clause, a verb or a quantifier in it, where "not" after the first auxiliary would deny something else. */
const UNSAFE_SUBJECT =
  /[,;:"]|\b(?:that|which|who|whom|when|where|while|if|because|although|since|and|but|to|it|he|she|they|some|all|every\w*|no|none|not|many|few|only|has|have|had|an?(?<!^an?)|the(?<!^the|of the|in the))\b|\b[a-z]+ed\b/i;
const UNSAFE_REST =
  /^(?:also|still|only|often|sometimes|no|neither|both|always|usually)\b|[,;] |\b(?:not|never|but|only if|and (?:is|are|was|were|can|has|have))\b/;

/** Adds or removes "not" after the first auxiliary verb; null where that might not be the negation. */
export function negateByRule(statement: string): string | null {
  const { subject, verb, denial, rest } = AUXILIARY.exec(statement)?.groups ?? {};
  if (!subject || !verb || !rest) return null;
  if (subject.split(' ').length > 6 || UNSAFE_SUBJECT.test(subject) || UNSAFE_REST.test(rest)) return null;
  if (denial) return `${subject} ${verb} ${rest}`;
  return `${subject} ${verb === 'can' ? 'cannot' : `${verb} not`} ${rest}`;
}
