import type { SyntaxNode } from '../../syntax/parser.js';
import type { Role, Value } from './setting.js';
import {
  asCall,
  boundName,
  boundValue,
  CALLS,
  childrenOf,
  field,
  nameOf,
  unwrap,
  type Call,
} from '../../syntax/nodes.js';

/** An expression that says what `names` come to when they are not given. */
export interface Fallback {
  readonly names: readonly string[];
  readonly value: SyntaxNode | Value;
  readonly role: Role;
}

export const FALLBACKS = [
  ...CALLS,
  'binary_expression',
  'boolean_operator',
  'ternary_expression',
  'conditional_expression',
  'unary_expression',
];

export function fallbackIn(node: SyntaxNode): Fallback | null {
  const call = asCall(node);
  if (call) return declaredOption(call) ?? lookup(call);
  switch (node.type) {
    case 'binary_expression':
    case 'boolean_operator':
      return alternative(node);
    case 'ternary_expression':
      return choice(field(node, 'condition'), field(node, 'consequence'), field(node, 'alternative'));
    case 'conditional_expression': {
      const [consequence = null, condition = null, otherwise = null] = childrenOf(node);
      return choice(condition, consequence, otherwise);
    }
    case 'unary_expression':
      return node.text.startsWith('!!') ? flag(/^!![\w$?.]*?([\w$]+)$/.exec(node.text)?.[1], false) : null;
    default:
      return null;
  }
}

/** Whether a condition asks if `name` was given, rather than how large it is. */
export function testsPresence(condition: string, name: string): boolean {
  if (condition.length > 200 || !mentions(condition, name)) return false;
  return /\b(?:undefined|null|None|nil|typeof|void|in|not|is[A-Z]\w+|has\w+)\b|[=<]= (?:0\b|"")|^[(!\w$?.)]+$/.test(
    condition,
  );
}

const mentions = (code: string, name: string): boolean => code.split(/[^\w$]+/).includes(name);

function flag(name: string | null | undefined, truth: boolean): Fallback | null {
  return name ? { names: [name], value: { kind: 'boolean', truth }, role: 'implied' } : null;
}

/** `a ?? 5`, `a || b || 5`, `a or 5`, and `a !== false`, which is true unless told otherwise. */
function alternative(node: SyntaxNode): Fallback | null {
  const [left, operator, right] = [field(node, 'left'), field(node, 'operator')?.text, field(node, 'right')];
  if (!left || !right) return null;
  if (operator === '!==' || operator === '===') {
    // In `a === undefined || a === true` the whole says what this part does not.
    if (right.type === 'true' && node.parent?.text.startsWith(`${left.text} === undefined ||`)) return null;
    return right.type === 'true' || right.type === 'false'
      ? flag(DATA.test(left.text) ? null : nameOf(left), right.type === 'false')
      : null;
  }
  if (operator !== '??' && operator !== '||' && operator !== 'or') return null;
  const tested = nameOf(right.text.endsWith('=== true') ? field(right, 'left') : right);
  if (tested && /(?:null|undefined|None)$/.test(left.text) && testsPresence(left.text, tested))
    return flag(tested, true);
  return { names: namesIn(left), value: right, role: DATA.test(left.text) ? 'assigned' : 'default' };
}

/** A missing field of these is not an option left out. */
export const DATA =
  /^(?:err|error|e|entry|req|res|request|response|state|node|token|item|result|data|event)\??\./;

/** The names in a chain of alternatives, through conversions such as `Number(a.b)`. */
function namesIn(expression: SyntaxNode, depth = 0): string[] {
  const node = unwrap(expression);
  if (depth > 4) return [];
  const isChain = /^(?:\?\?|\|\||&&|or)$/.test(field(node, 'operator')?.text ?? '');
  const parts = isChain
    ? childrenOf(node)
    : asCall(node)?.args.slice(0, /^(?:len|size|count)\(/.test(node.text) ? 0 : 1);
  return parts ? parts.flatMap((part) => namesIn(part, depth + 1)) : [nameOf(node) ?? []].flat();
}

/** `a === undefined ? 5 : a`, either way round. */
function choice(condition: SyntaxNode | null, a: SyntaxNode | null, b: SyntaxNode | null): Fallback | null {
  if (!condition || !a || !b) return null;
  for (const [given, otherwise] of [
    [a, b],
    [b, a],
  ] as const) {
    const names = namesIn(
      given.type === 'unary_expression' ? (childrenOf(childrenOf(given)[0] ?? null)[0] ?? given) : given,
    );
    const name = names.find((candidate) => testsPresence(condition.text, candidate));
    if (
      name &&
      !/^(?:undefined|null|None)$/.test(name) &&
      (!mentions(otherwise.text, name) || /default/i.test(otherwise.text))
    ) {
      return { names: [name], value: otherwise, role: 'default' };
    }
  }
  return null;
}

const stringIn = (node?: SyntaxNode): string | undefined => /^['"](.*)['"]$/.exec(node?.text ?? '')?.[1];

/** `get("a", 5)`, `getattr(x, "a", 5)`, `a.unwrap_or(5)`, `z.number().default(5)` and `Boolean(a)`. */
function lookup({ method, receiver, args }: Call): Fallback | null {
  const last = args.at(-1);
  if (!last) return null;
  if (method === 'Boolean') return flag(nameOf(last), false);
  if (/^(?:unwrap_or|orElse|default|default_value|defaultValue)$/.test(method) && receiver) {
    const declared = /\(\s*['"]([^'"]+)['"]/.exec(receiver.text)?.[1];
    return {
      names: declared ? optionNames(declared) : namesIn(receiver),
      value: args[0] ?? last,
      role: 'default',
    };
  }
  const isChoice = args.length === 2 && /value|default|opt|^_?get|bool|coalesce|Else$/i.test(method);
  if (isChoice && /(?:opts?|options|config)\??\.\w+$/i.test(args[0]?.text ?? '')) {
    return { names: namesIn(args[0] ?? last), value: last, role: 'default' };
  }
  const key = stringIn(args.at(-2));
  const isLookup =
    /^(?:_?get|pop$|setdefault$|env)|Env|Default$/.test(method) && last.type !== 'keyword_argument';
  return key && isLookup ? { names: [key], value: last, role: 'default' } : null;
}

/** Options of argparse, Click, Commander and Go's flag package. */
function declaredOption({ method, args }: Call): Fallback | null {
  const strings = args.map(stringIn);
  const first = strings.findIndex((text) => text !== undefined);
  if (first < 0) return null;
  const names = strings.flatMap((text, index) =>
    index === first || text?.startsWith('--') ? optionNames(text ?? '') : [],
  );
  const keyword = args.find((arg) => arg.type === 'keyword_argument' && boundName(arg) === 'default');
  const goFlag =
    /^(?:Bool|Duration|Float64|U?[iI]nt(?:64)?|String)(?:Var)?P?$/.test(method) && args.length >= 3;
  const value = keyword
    ? boundValue(keyword)
    : goFlag
      ? args.at(-2)
      : method === 'option' && args.length >= 3 && strings[1]
        ? args.at(-1)
        : null;
  return value && value.type !== 'keyword_argument' ? { names, value, role: 'default' } : null;
}

/** The long options in `-p, --port <number>`, or else the text itself. */
function optionNames(declaration: string): string[] {
  return declaration.match(/(?<=--)[\w-]+/g) ?? [declaration];
}
