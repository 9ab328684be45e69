// The few shapes that the grammars of JavaScript, TypeScript, Python, Go, Rust and Java share under different names.
import type { SyntaxNode } from './parser.js';

export function field(node: SyntaxNode, ...names: string[]): SyntaxNode | null {
  for (const name of names) {
    const child = node.childForFieldName(name);
    if (child) return child;
  }
  return null;
}

export function childrenOf(node: SyntaxNode | null): SyntaxNode[] {
  return (node?.namedChildren ?? []).filter(
    (child): child is SyntaxNode => !!child && !child.type.endsWith('comment'),
  );
}

const WRAPPERS = new Set([
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'non_null_expression',
  'type_cast_expression',
  'expression_list',
  'literal_element',
]);

export function unwrap(node: SyntaxNode): SyntaxNode {
  const [inner] = WRAPPERS.has(node.type) ? childrenOf(node) : [];
  return inner ? unwrap(inner) : node;
}

/** The name that an expression ends in: `a.b.name`, `a['name']`, `"name"` or `getenv("name")`. */
export function nameOf(node: SyntaxNode | null): string | null {
  if (!node || node.endIndex - node.startIndex > 120) return null;
  return NAME_AT_END.exec(unwrap(node).text)?.[1] ?? null;
}

const NAME_AT_END = /^(?:[\w$#?!.:()[\]'"]*?[.:[(])?['"#]?([A-Za-z_$][\w$-]*)['"]?[\])]?$/;

export interface Call {
  /** The last name before the brackets. */
  readonly method: string;
  readonly receiver: SyntaxNode | null;
  readonly args: readonly SyntaxNode[];
}

export const CALLS = ['call_expression', 'call', 'method_invocation'];

export function asCall(node: SyntaxNode): Call | null {
  if (!CALLS.includes(node.type)) return null;
  const callee = field(node, 'function');
  const method = callee
    ? (field(callee, 'property', 'attribute', 'field', 'name') ?? callee)
    : field(node, 'name');
  return {
    method: method?.text ?? '',
    receiver: field(callee ?? node, 'object', 'operand', 'value', 'path'),
    args: childrenOf(field(node, 'arguments')),
  };
}

export const PARAMETERS = [
  'assignment_pattern',
  'object_assignment_pattern',
  'required_parameter',
  'optional_parameter',
  'default_parameter',
  'typed_default_parameter',
];

export const BINDINGS = [
  ...PARAMETERS,
  ...`variable_declarator assignment_expression augmented_assignment_expression pair public_field_definition
  field_definition assignment keyword_argument const_spec var_spec assignment_statement short_var_declaration
  keyed_element const_item static_item field_initializer let_declaration element_value_pair`.split(/\s+/),
];

/** What a node among `BINDINGS` gives a value to. A destructured option goes by the name that callers use. */
export function boundName(node: SyntaxNode): string | null {
  const renamed =
    node.type === 'assignment_pattern' && node.parent?.type === 'pair_pattern' ? node.parent : node;
  return nameOf(field(renamed, 'name', 'left', 'key', 'pattern', 'property', 'field'));
}

export function boundValue(node: SyntaxNode): SyntaxNode | null {
  const value = field(node, 'value', 'right');
  return value && unwrap(value);
}

export const FUNCTIONS =
  `function_declaration function_definition function_item method_definition method_declaration
  constructor_declaration function_expression arrow_function func_literal lambda closure_expression`.split(
    /\s+/,
  );
export const CLASSES =
  `class_declaration class class_definition interface_declaration type_alias_declaration impl_item
  struct_item composite_literal`.split(/\s+/);

/** Innermost first. Asking for a parent walks down from the root, so the depth is bounded. */
export function ancestorsOf(node: SyntaxNode): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let up = node.parent; up && ancestors.length < 24; up = up.parent) ancestors.push(up);
  return ancestors;
}

export function scopeOf(ancestors: readonly SyntaxNode[]): string[] {
  return ancestors.flatMap((node) => {
    if (BINDINGS.includes(node.type)) return boundName(node) ?? [];
    if (!FUNCTIONS.includes(node.type) && !CLASSES.includes(node.type)) return [];
    return [field(node, 'trait'), field(node, 'name', 'type')].flatMap((name) => nameOf(name) ?? []);
  });
}
