// What a declaration's node says of its parameters, its type and its bases, in any of the grammars.
import type { SyntaxNode } from '../../syntax/parser.js';
import { childrenOf, field } from '../../syntax/nodes.js';
import type { Parameter } from './declaration.js';

export function parametersOf(node: SyntaxNode): Parameter[] | undefined {
  const list = field(node, 'parameters');
  if (!list) return undefined;
  const parameters: Parameter[] = [];
  let isPastRest = false;
  for (const child of childrenOf(list)) {
    const [, mark = '', name = ''] =
      /^(\*{1,2}|\.{3})?([\w$]*)/.exec((field(child, 'pattern') ?? child).text) ?? [];
    const kind = mark === '**' ? 'keywords' : mark ? 'rest' : isPastRest ? 'keyword-only' : 'plain';
    isPastRest ||= mark === '*';
    if (child.type.endsWith('_separator') || name === 'this') continue;
    const fallback = field(child, 'value', 'right')?.text;
    parameters.push({ name, kind, fallback, type: typeNamed(field(child, 'type')?.text) });
  }
  // A function that reads `arguments` takes any number.
  const isVariadic = !node.type.endsWith('_definition') || node.type === 'method_definition';
  return isVariadic && /\barguments\b/.test(node.text)
    ? [...parameters, { name: '', kind: 'rest' }]
    : parameters;
}

/** The one named type in `: Promise<Foo>`, `"Foo | None"` or `*Foo`. */
export function typeNamed(written: string | undefined): string | undefined {
  const bare = written
    ?.replace(/^: *|^\*|["']| *\| *(?:None|null|undefined)\b/g, '')
    .replace(/^(?:\w+\.)?(?:Optional|Promise|Readonly|Partial)[[<](.*)[\]>]$/s, '$1');
  return /^([\w$.]+)(?:[[<].*[\]>])?$/s.exec(bare ?? '')?.[1];
}

export function basesOf(node: SyntaxNode): string[] {
  if (node.type === 'type_spec') {
    const shape = field(node, 'type');
    if (!shape || !/^(?:struct|interface)_type$/.test(shape.type)) return [shape?.text ?? ''];
    const members = childrenOf(shape.type === 'struct_type' ? shape.firstNamedChild : shape);
    return members.filter((member) => !field(member, 'name')).map(({ text }) => typeNamed(text) ?? text);
  }
  const heritage = childrenOf(node).find(({ type }) =>
    /^(?:class_heritage|extends_type_clause|argument_list)$/.test(type),
  );
  return childrenOf(heritage ?? null).flatMap((base) =>
    base.type === 'implements_clause' ? [] : (typeNamed(base.text.replace(/^extends\s+/, '')) ?? base.text),
  );
}
