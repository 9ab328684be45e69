import { unitNamed, type Unit } from '../../language/units.js';
import { wordsOf } from '../../language/terms.js';
import type { SyntaxNode } from '../../syntax/parser.js';
import { parseLiteral } from './literals.js';
import { COMPUTED, unitInName, type Value } from './setting.js';
import { fallbackIn } from './fallbacks.js';
import {
  asCall,
  boundName,
  boundValue,
  childrenOf,
  field,
  nameOf,
  unwrap,
  type Call,
} from '../../syntax/nodes.js';

/** The file's constants, by name. */
export type Constants = ReadonlyMap<string, SyntaxNode>;

/** Folds literals, arithmetic, durations and constants. Nothing is run. */
export function evaluate(expression: SyntaxNode, constants: Constants, depth = 0): Value {
  const node = unwrap(expression);
  if (depth > 8 || node.endIndex - node.startIndex > 200) return COMPUTED;
  const literal = parseLiteral(node.text);
  if (literal.kind !== 'computed') return literal;
  const inner = (child: SyntaxNode | null | undefined): Value =>
    child ? evaluate(child, constants, depth + 1) : COMPUTED;

  if (node.type === 'binary_expression' || node.type === 'binary_operator') {
    return calculate(inner(field(node, 'left')), field(node, 'operator')?.text, inner(field(node, 'right')));
  }
  const call = asCall(node);
  const fallback = fallbackIn(node)?.value;
  if (fallback) return 'kind' in fallback ? fallback : inner(fallback);
  if (call) return evaluateCall(call, inner);
  if (node.type === 'keyword_argument') return inUnit(inner(boundValue(node)), boundName(node) ?? '');
  const name = /^[\w$.:]+$/.test(node.text) ? nameOf(node) : null;
  if (name === null) return COMPUTED;
  if (node.text === `time.${name}`) return inUnit({ kind: 'number', amount: 1, unit: null }, name);
  const constant = constants.get(name);
  const isShared = /^[A-Z_][A-Z\d_]+$|default/i.test(node.text) && /[A-Z]|default/.test(node.text);
  if (constant && (isShared || name === node.text)) return withUnitOf(name, inner(constant));
  return /^[A-Z_][A-Z\d_]+$/.test(name) || /default/i.test(node.text)
    ? { kind: 'reference', name }
    : COMPUTED;
}

export function withUnitOf(name: string, value: Value): Value {
  return value.kind === 'number' && !value.unit ? { ...value, unit: unitInName(name) } : value;
}

/** The units of the names that are handed as they are to a timer or added to the clock. */
export function unitsByUse(code: string): Map<string, Unit | null> {
  const named = (pattern: RegExp, unit: string): [string, Unit | null][] =>
    Array.from(code.matchAll(pattern), (match) => [match.slice(1).join(''), unitNamed(unit)]);
  return new Map([...named(IN_MILLISECONDS, 'ms'), ...named(IN_SECONDS, 's')]);
}

const IN_MILLISECONDS = new RegExp(
  String.raw`\bset(?:Timeout|Interval)\((?:(?:[^()]|\((?:[^()]|\([^()]{0,200}\)){0,200}\)){1,500}?, *)?(?:\w+\.)*(\w+)\)` +
    String.raw`|(?:Date\.now\(\) [-+] |AbortSignal\.timeout\(|Thread\.sleep\()(?:\w+\.)*(\w+)\b(?! ?[*/.(])`,
  'g',
);
const IN_SECONDS =
  /(?:(?:time|asyncio)\.sleep\(|\.settimeout\(|time\.(?:time|monotonic)\(\) [-+] )(?:\w+\.)*(\w+)\b(?! ?[*/.(])/g;

/** Calls that give back their argument, or their receiver, in another type. */
const CONVERSIONS =
  /^(?:Some|Number|parseInt|parseFloat|int|float|str|u?int\d*|from|valueOf|Duration|[fF]ield)$/;
const COPIES = /^(?:into|to_string|to_owned)$/;

function evaluateCall({ method, receiver, args }: Call, inner: (node?: SyntaxNode | null) => Value): Value {
  const [first] = args;
  if (COPIES.test(method)) return inner(receiver);
  if (CONVERSIONS.test(method) && (first?.type !== 'keyword_argument' || boundName(first) === 'default')) {
    return inner(first);
  }
  if (args.length !== 1) return COMPUTED;
  if (method === 'timedelta') return inUnit(inner(first), 'days');
  if (!/Duration$/.test(receiver?.text ?? '')) return COMPUTED;
  return inUnit(inner(first), wordsOf(method).at(-1) ?? '');
}

function inUnit(value: Value, unitName: string): Value {
  return value.kind === 'number' ? { ...value, unit: value.unit ?? unitNamed(unitName) } : value;
}

function calculate(left: Value, operator: string | undefined, right: Value): Value {
  const operation = OPERATIONS.get(operator ?? '');
  if (!operation || left.kind !== 'number' || right.kind !== 'number') return COMPUTED;
  if (left.unit && right.unit && left.unit !== right.unit) return COMPUTED;
  const amount = operation(left.amount, right.amount);
  return Number.isNaN(amount) ? COMPUTED : { kind: 'number', amount, unit: left.unit ?? right.unit };
}

const OPERATIONS = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  // Whether a remainder is dropped depends on the language and the types.
  ['/', (a, b) => (a % b === 0 ? a / b : NaN)],
  ['**', (a, b) => a ** b],
  ['<<', (a, b) => a * 2 ** b],
]);

/** The names that are given a value once, outside any function. */
export function constantsOf(
  bindings: readonly SyntaxNode[],
  isConstant: (node: SyntaxNode) => boolean,
): Constants {
  const constants = new Map<string, SyntaxNode>();
  const repeated = new Set<string>();
  for (const binding of bindings.filter(isConstant)) {
    const [name, value] = [boundName(binding), boundValue(binding)];
    if (name === null || !value || childrenOf(value).length > 8) continue;
    if (constants.has(name)) repeated.add(name);
    constants.set(name, value);
  }
  for (const name of repeated) constants.delete(name);
  return constants;
}
