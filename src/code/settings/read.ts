import type { SyntaxNode } from '../../syntax/parser.js';
import { parseLiteral } from './literals.js';
import { coreWords, type Role, type Setting, type Value } from './setting.js';
import { constantsOf, evaluate, unitsByUse, withUnitOf, type Constants } from './evaluate.js';
import { DATA, fallbackIn, FALLBACKS, testsPresence } from './fallbacks.js';
import {
  ancestorsOf,
  BINDINGS,
  boundName,
  boundValue,
  childrenOf,
  CLASSES,
  field,
  FUNCTIONS,
  nameOf,
  PARAMETERS,
  scopeOf,
} from '../../syntax/nodes.js';

const ANNOTATIONS = ['comment', 'attribute_item'];
const TESTS = ['if_statement', 'ternary_expression'];

/** The constants and defaults of one parsed file. */
export function settingsIn(root: SyntaxNode): Setting[] {
  // One walk through the tree serves all four.
  const nodes = root
    .descendantsOfType([...BINDINGS, ...FALLBACKS, ...ANNOTATIONS, ...TESTS])
    .filter((node) => node !== null);
  const types = nodes.map(({ type }) => type);
  const nodesOf = (wanted: readonly string[]): SyntaxNode[] =>
    nodes.filter((_, index) => wanted.includes(types[index]!));
  const bindings = nodesOf(BINDINGS);
  const constants = constantsOf(bindings, isConstant);
  const taken = new Set([...root.text.matchAll(TAKEN_OPTION)].map(([, name = '']) => name));
  const settings = [
    ...bindings.flatMap((node) => fromBinding(node, constants, taken)),
    ...nodesOf(FALLBACKS).flatMap((node) => fromFallback(node, constants)),
    ...nodesOf(ANNOTATIONS).flatMap(fromAnnotation),
    ...nodesOf(TESTS).flatMap((node) => fromTest(node, taken)),
  ];
  const options = new Map(
    Array.from(root.text.matchAll(RENAMED_OPTION), ([, local, option]) => [local, option]),
  );
  const units = unitsByUse(root.text);
  return settings.flatMap((setting) => {
    const { name, value, role } = setting;
    const unit = units.get(name);
    const measured =
      unit && value.kind === 'number' && !value.unit ? { ...setting, value: { ...value, unit } } : setting;
    const option = role === 'default' ? options.get(name) : undefined;
    return option && option !== name ? [measured, { ...measured, name: option }] : [measured];
  });
}

/** `var local = options.name`. What the variable falls back on later is the option's default. */
const RENAMED_OPTION = /\b(\w+) = \w*(?:opt|conf|cfg|setting)\w*\.(\w+);?$/gim;

/** `size = options.size`. A literal that the same name is given elsewhere is what it has otherwise. */
const TAKEN_OPTION = /\b(\w+) = \w*(?:opt|conf|cfg|setting|param|arg)\w*\.\1\b(?![.([])/gi;

function isConstant(binding: SyntaxNode): boolean {
  if (PARAMETERS.includes(binding.type)) return false;
  if (/^[A-Z_][A-Z\d_]+$/.test(boundName(binding) ?? '')) return true;
  if (/^(?:pair|keyword_argument|keyed_element)$/.test(binding.type)) return false;
  const statement = binding.parent;
  const outside =
    statement?.parent?.type === 'export_statement' ? statement.parent.parent : statement?.parent;
  return (
    binding.type === 'const_spec' || (!!outside && !outside.parent && statement?.firstChild?.type !== 'let')
  );
}

function fromBinding(node: SyntaxNode, constants: Constants, taken: ReadonlySet<string>): Setting[] {
  const [bound, expression] = [boundName(node), boundValue(node)];
  const operator = field(node, 'operator')?.text ?? '=';
  if (bound === null || !expression || !/^(?:\?\?|\|\||:)?=$/.test(operator)) return [];
  const fallback = fallbackIn(expression);
  // `a: !!value` turns something into a flag, and says nothing of what happens without it.
  if (fallback?.role === 'implied' && !expression.text.includes('.') && !fallback.names.includes(bound))
    return [];
  const value = valueOf(fallback?.value ?? expression, constants);
  const isGiven = PARAMETERS.includes(node.type) || operator === '??=' || operator === '||=';
  const isDescribed = /^default(?:_?value)?$/i.test(bound);
  // Handing an option on says nothing of its value.
  if (value.kind === 'computed' && !isGiven && !isDescribed) {
    const isHandedOn = expression.endIndex - expression.startIndex > 200 || expression.text.includes(bound);
    return isHandedOn || node.type === 'pair' ? [] : [settingAt(node, bound, 'assigned', value, [])];
  }

  const ancestors = ancestorsOf(node);
  const scope = scopeOf(ancestors);
  const name =
    isDescribed && !isGiven
      ? (declaredName(node) ?? (node.type === 'keyword_argument' ? null : scope[0]))
      : bound;
  if (!name) return [];
  // What is stored, rather than only tested, is a default.
  const role =
    isGiven ||
    isDescribed ||
    (taken.has(name) && node.type === 'variable_declarator') ||
    (fallback && fallback.role !== 'assigned')
      ? 'default'
      : roleOf(node, name, ancestors, scope);
  return [{ ...settingAt(node, name, role, value, scope), isPair: node.type === 'pair' && !isDescribed }];
}

function roleOf(
  node: SyntaxNode,
  name: string,
  ancestors: readonly SyntaxNode[],
  scope: readonly string[],
): Role {
  const guard = conditionAround(ancestors);
  const isGuarded =
    node.type.includes('assignment') && !DATA.test(node.text) && testsPresence(guard ?? '', name);
  if (isGuarded || [name, ...scope.slice(0, 3)].some((owner) => /default/i.test(owner))) return 'default';
  if (node.type === 'pair' && isOverridden(node)) return 'default';
  const isOptionsObject =
    ancestors[1]?.type === 'variable_declarator' &&
    /(?:options|config|settings|exports)$/i.test(scope[0] ?? '');
  if (node.type === 'pair' && isOptionsObject && coreWords(name).length > 1) return 'initial';
  const owner = ancestors.find(({ type }) => FUNCTIONS.includes(type) || CLASSES.includes(type));
  // State starts at zero, and `this.x = false` is often undone a line later.
  const isState = /^(?:this\.|self\.|#|private ).*= *(?:0|false|False|''|"")$/.test(node.text);
  if (node.type === 'keyword_argument' || guard || isState) return 'assigned';
  if (!owner || !FUNCTIONS.includes(owner.type) || isConstant(node)) return 'initial';
  const isConstructor = scope.some((around) => /^(?:constructor|__init__|new|New\w*)$/.test(around));
  return isConstructor && node.type !== 'pair' ? 'initial' : 'assigned';
}

/** The condition of the `if` that a statement stands directly in. */
function conditionAround(ancestors: readonly SyntaxNode[]): string | undefined {
  const guard = ancestors.slice(0, 4).find(({ type }) => type === 'if_statement');
  return guard && field(guard, 'condition')?.text;
}

/** `{ a: 5, ...given }` and `Object.assign({ a: 5 }, given)`. */
function isOverridden(pair: SyntaxNode): boolean {
  const object = pair.parent;
  if (
    /^(?:\.{3}|\*\*)[\w$.(]*(?:opt|conf|setting|param|arg|prop|override)/i.test(
      object?.lastNamedChild?.text ?? '',
    )
  )
    return true;
  const call = object?.parent?.parent;
  const merges = /^(?:assign|extend|merge)/i.test(nameOf(call ? field(call, 'function') : null) ?? '');
  return merges && !!object?.nextNamedSibling;
}

/** In `{ name: 'port', default: 80 }`, or a class with these two fields, the setting is "port". */
function declaredName(node: SyntaxNode): string | undefined {
  const isStatement = node.parent?.type === 'expression_statement';
  const siblings = childrenOf((isStatement ? node.parent?.parent : node.parent) ?? null);
  const naming = siblings
    .map((sibling) => (isStatement ? (sibling.firstNamedChild ?? sibling) : sibling))
    .find((sibling) => BINDINGS.includes(sibling.type) && /^(?:names?|key)$/.test(boundName(sibling) ?? ''));
  const name = naming && parseLiteral(boundValue(naming)?.text ?? '');
  return name?.kind === 'text' ? name.text : undefined;
}

function fromFallback(node: SyntaxNode, constants: Constants): Setting[] {
  const fallback = fallbackIn(node);
  if (!fallback || fallback.names.length === 0) return [];
  const value = valueOf(fallback.value, constants);
  // `a || b` is mostly plain logic.
  if (value.kind === 'computed' && /^(?:\|\||or)$/.test(field(node, 'operator')?.text ?? '')) return [];
  const ancestors = ancestorsOf(node);
  // `if debug: settings.setdefault("cache", False)` holds in that case alone.
  const guard = node.parent?.type === 'expression_statement' ? conditionAround(ancestors) : undefined;
  const role = guard && !fallback.names.some((name) => guard.includes(name)) ? 'assigned' : fallback.role;
  return fallback.names.map((name) => settingAt(node, name, role, value, scopeOf(ancestors)));
}

/** A `@default` tag on a property, or `#[arg(default_value = …)]` on a field. */
function fromAnnotation(node: SyntaxNode): Setting[] {
  const [, tagged, declared] =
    /@default(?:Value)? +([^\r\n]*?) *(?:\*\/)?$|default_value(?:_t)? *= *([^,)]+)/m.exec(node.text) ?? [];
  const written = tagged?.replace(/^`(.*)`$/, '$1') ?? declared;
  const next = written === undefined ? null : node.nextNamedSibling;
  const name = next && nameOf(field(next, 'name', 'key'));
  if (!name || written === undefined) return [];
  const setting = settingAt(
    node,
    name,
    declared ? 'default' : 'annotated',
    parseLiteral(written),
    scopeOf(ancestorsOf(node)),
  );
  return [
    {
      ...setting,
      span: { start: node.startIndex + node.text.search(/@default|default_value/), end: next.endIndex },
    },
  ];
}

/** An option that is tested as `if (options.a)` or `if (useA)` is off unless something turns it on. */
function fromTest(node: SyntaxNode, taken: ReadonlySet<string>): Setting[] {
  const condition = field(node, 'condition');
  if (!condition) return [];
  return [...condition.text.matchAll(TESTED_OPTION)]
    .filter(
      ([test, name = '']) =>
        (/[.A-Z]/.test(test) || taken.has(name)) && !condition.text.includes(`${name} =`),
    )
    .map(([, name = '']) =>
      settingAt(condition, name, 'implied', { kind: 'boolean', truth: false }, scopeOf(ancestorsOf(node))),
    );
}

const TESTED_OPTION =
  /(?<=^|\(|&& |\|\| )!?(?:(?:this\.)?[#_]?(?:opts?|options|cfg|config|settings)\??\.|(?=[a-z]))(\w+)(?=\)$|$| &&| \|\|)/g;

function valueOf(source: SyntaxNode | Value, constants: Constants): Value {
  return 'kind' in source ? source : evaluate(source, constants);
}

function settingAt(
  node: SyntaxNode,
  name: string,
  role: Role,
  value: Value,
  scope: readonly string[],
): Setting {
  return {
    name,
    role,
    value: withUnitOf(name, value),
    scope,
    span: { start: node.startIndex, end: node.endIndex },
  };
}
