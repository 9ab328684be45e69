import type { Span } from '../../core/places.js';
import type { SyntaxNode } from '../../syntax/parser.js';
import { childrenOf, field, FUNCTIONS, nameOf } from '../../syntax/nodes.js';

/** A stretch of a file, and what it says in words. */
export interface Statement {
  readonly text: string;
  readonly span: Span;
}

/** A sentence for each named function, since the verifier reads English and not code. */
export function signaturesIn(root: SyntaxNode): Statement[] {
  return root.descendantsOfType(FUNCTIONS).flatMap((node) => {
    const [name, list] = node ? [nameOf(field(node, 'name')), field(node, 'parameters')] : [];
    if (!node || !name || !list) return [];
    const parameters = childrenOf(list)
      .map((parameter) => /[\w$]+/.exec((field(parameter, 'name', 'pattern', 'left') ?? parameter).text)?.[0])
      .filter((parameter) => parameter !== 'self');
    const returned = field(node, 'return_type', 'result', 'type')?.text.replace(/^: */, '');
    const takes = parameters.length === 0 ? 'no parameters' : `the parameters ${parameters.join(', ')}`;
    const text = `The function ${name} takes ${takes}${returned ? ` and returns ${returned}` : ''}.`;
    return [{ text, span: { start: node.startIndex, end: list.endIndex } }];
  });
}
