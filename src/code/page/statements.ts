import type { SyntaxNode } from '../../syntax/parser.js';
import { childrenOf, field, unwrap } from '../../syntax/nodes.js';
import { isFileName } from '../files/kinds.js';
import type { Parameter } from '../table/declaration.js';
import { parametersOf } from '../table/shapes.js';
import { IMPORTS, importsIn } from '../table/imports.js';
import { nameAt, namesAt, type Argument, type Chain, type Name } from './chain.js';

/** What an example does, in order. */
export interface Example {
  readonly statements: Statement[];
  /** The members and functions that it makes up. */
  readonly made: string[];
  /** Every place where a variable is bound or used. */
  readonly variables: Name[];
  /** The keys of each object that it writes out. */
  readonly objects: Name[][];
}

export interface Statement {
  /** Null for something that is not followed, such as a literal. */
  readonly value: Chain | null;
  readonly binds?: string;
  /** What is bound is not the value, but what `with` or `await` makes of it, or a class that extends it. */
  readonly relation?: 'entered' | 'awaited' | 'extends';
  /** For a parameter, where its function ends. */
  readonly until?: number;
  /** For a class of Python, those that it defines. */
  readonly methods?: readonly Method[];
}

export interface Method {
  readonly name: Name;
  readonly parameters: readonly Parameter[];
}

/** `offset` is where the document has the tree's text. */
export function exampleIn(root: SyntaxNode, offset: number): Example {
  const reader = new ExampleReader(offset);
  reader.visit(root, 0);
  // Only a variable that is bound can go unused.
  const variables = !reader.statements.some(({ binds }) => binds)
    ? []
    : root
        .descendantsOfType([
          'identifier',
          'shorthand_property_identifier',
          'shorthand_property_identifier_pattern',
        ])
        .flatMap((node) => (node ? nameAt(node.text, offset + node.startIndex) : []));
  return { statements: reader.statements, made: reader.made, variables, objects: reader.objects };
}

const MEMBERS = /^(?:member_expression|attribute|selector_expression|qualified_type|nested_type_identifier)$/;
const CALLS = /^(?:call|call_expression|new_expression|composite_literal)$/;
const BINDINGS =
  /^(?:assignment|assignment_expression|variable_declarator|short_var_declaration|assignment_statement|var_spec|named_expression|for_statement|for_in_statement|for_in_clause|range_clause|as_pattern)$/;
const DEFINITIONS =
  /^(?:class|function|generator_function|method|interface|type_alias|enum)_(?:declaration|definition|signature)$|^type_spec$|^property_signature$/;
/** Deeper code is no example. */
const DEEPEST = 100;

class ExampleReader {
  readonly statements: Statement[] = [];
  readonly made: string[] = [];
  readonly objects: Name[][] = [];

  constructor(private readonly offset: number) {}

  visit(node: SyntaxNode, depth: number): void {
    const { type } = node;
    if (depth > DEEPEST || node.childCount === 0 || type === 'string') return;
    if (IMPORTS.includes(type)) return this.takeImport(node);
    // A listing of files parses as code too.
    if (MEMBERS.test(type) && isFileName(node.text)) return;
    if (MEMBERS.test(type) || CALLS.test(type))
      return void this.statements.push({ value: this.chainOf(node, depth) });
    if (type === 'object') this.objects.push(this.keysOf(node));
    if (BINDINGS.test(type) && this.takeBinding(node, depth)) return;
    const defined = DEFINITIONS.test(type) ? field(node, 'name')?.text : undefined;
    if (defined) this.made.push(defined);
    if (defined && !/^(?:method|property)/.test(type)) {
      const [base, other] = childrenOf(field(node, 'superclasses'));
      const value = base && !other ? this.chainOf(base, depth + 1) : null;
      this.statements.push({
        value,
        binds: defined,
        relation: 'extends',
        methods: value ? this.methodsOf(node) : [],
      });
    }
    const parameters = /function|method|lambda|func_literal|catch/.test(type)
      ? field(node, 'parameters', 'parameter')
      : null;
    for (const [binds] of parameters?.text.matchAll(/(?<![:.=] ?\*?|\w)[\w$]+/g) ?? [])
      this.statements.push({ value: null, binds, until: this.offset + node.endIndex });
    for (const child of childrenOf(node)) this.visit(child, depth + 1);
  }

  private methodsOf(definition: SyntaxNode): Method[] {
    const methods = childrenOf(field(definition, 'body')).flatMap((member) => {
      const [name, parameters] = [field(member, 'name'), parametersOf(member)];
      return name && parameters && !member.hasError ? { name: this.nameOf(name), parameters } : [];
    });
    // A method that is written several times shows the forms that it may take.
    return methods.filter(
      (one) => !methods.some((other) => other !== one && other.name.text === one.name.text),
    );
  }

  private takeImport(node: SyntaxNode): void {
    for (const { binds, module, name, bindsTop } of importsIn(node)) {
      const [root, ...steps] = /^['"]/.test(module.text) ? [this.contentOf(module)] : this.namesOf(module);
      const isRelative = !root || module.text.startsWith('.');
      const chain = isRelative
        ? null
        : { root, isImport: true, steps: [...steps, ...(name ? this.namesOf(name) : [])] };
      if (bindsTop) this.statements.push({ value: chain });
      this.statements.push({ binds, value: chain && bindsTop ? { ...chain, steps: [] } : chain });
    }
  }

  private takeBinding(node: SyntaxNode, depth: number): boolean {
    const isAlias = node.type === 'as_pattern';
    const target = field(node, 'alias', 'name', 'left');
    const source = isAlias ? node.firstNamedChild : field(node, 'value', 'right');
    if (!target) return false;
    const value = source && this.chainOf(source, depth + 1);
    const bound = unwrap(target);
    if (MEMBERS.test(bound.type) || /subscript|index/.test(bound.type)) {
      this.made.push(bound.lastNamedChild?.text ?? '');
      this.statements.push({ value }, { value: this.chainOf(bound.firstNamedChild ?? bound, depth + 1) });
    } else if (value && bound.type === 'object_pattern') this.takeDestructuring(bound, value);
    else {
      // Of Go's several results the first is the value. What a loop or a tuple binds is not followed.
      const isWhole =
        !/^(?:for|range)/.test(node.type) && /^(?:identifier|as_pattern_target)$/.test(bound.type);
      const names = this.namesOf(target);
      const relation = isAlias ? 'entered' : source?.type.startsWith('await') && 'awaited';
      this.statements.push({
        value,
        binds: isWhole ? names.shift()?.text : undefined,
        ...(relation && { relation }),
      });
      for (const { text } of names) this.statements.push({ value: null, binds: text });
    }
    const body = field(node, 'body');
    if (body) this.visit(body, depth + 1);
    return true;
  }

  private takeDestructuring(pattern: SyntaxNode, from: Chain): void {
    for (const part of childrenOf(pattern)) {
      const [key, ...others] = this.namesOf(part);
      const isPlain = key && part.type !== 'rest_pattern' && others.length <= 1;
      const binds = (part.type === 'pair_pattern' ? others.at(-1) : key)?.text;
      this.statements.push({ binds, value: isPlain ? { ...from, steps: [...from.steps, key] } : null });
    }
  }

  /** Whatever stands inside, such as a call among the arguments, is taken first. */
  private chainOf(written: SyntaxNode, depth: number): Chain | null {
    const node = unwrap(written);
    if (depth > DEEPEST) return null;
    if (/^(?:type_|package_)?identifier$/.test(node.type)) return { root: this.nameOf(node), steps: [] };
    const [first, ...rest] = childrenOf(node);
    if (first && (/^await/.test(node.type) || /^&/.test(node.text))) return this.chainOf(first, depth + 1);
    if (!first || (!MEMBERS.test(node.type) && !CALLS.test(node.type)))
      return (this.visit(node, depth + 1), null);
    const start = this.chainOf(first, depth + 1);
    if (MEMBERS.test(node.type)) {
      const member = rest.at(-1);
      return start && member && member.text !== ''
        ? { ...start, steps: [...start.steps, this.nameOf(member)] }
        : null;
    }
    const list = field(node, 'arguments', 'body');
    const isList = /^(?:argument|literal_value)/.test(list?.type ?? '');
    const args = (isList ? childrenOf(list) : list ? [list] : []).map((argument) =>
      this.argumentOf(argument, depth + 1),
    );
    const [text] = args;
    const named =
      text && /^(['"])[^'"]*\1$/.test(text.value.text)
        ? nameAt(text.value.text.slice(1, -1), text.value.span.start + 1)
        : null;
    if (named && /^(?:require|import)$/.test(first.text)) return { root: named, isImport: true, steps: [] };
    // As in `app.decorate('name', …)` and `emit('name')`.
    if (named && !/\.(?:on|once|add\w*Listener)$/.test(first.text.slice(-30))) this.made.push(named.text);
    if (!start || list?.hasError) return start && (this.statements.push({ value: start }), null);
    return { ...start, steps: [...start.steps, { args, span: this.nameOf(list ?? node).span }] };
  }

  private argumentOf(node: SyntaxNode, depth: number): Argument {
    const [keyword, given] = /^(?:keyword_argument|keyed_element)$/.test(node.type) ? childrenOf(node) : [];
    const value = given ?? node;
    this.visit(value, depth);
    const keys = value.type === 'object' ? this.keysOf(value) : [];
    return { value: this.nameOf(value), keys, ...(keyword && { keyword: this.nameOf(keyword) }) };
  }

  private keysOf(object: SyntaxNode): Name[] {
    return childrenOf(object).flatMap((part) => {
      const key = part.type === 'shorthand_property_identifier' ? part : field(part, 'key', 'name');
      return key && /^[\w$]+$/.test(key.text) ? [this.nameOf(key)] : [];
    });
  }

  private nameOf(node: SyntaxNode): Name {
    return nameAt(node.text, this.offset + node.startIndex);
  }

  private namesOf(node: SyntaxNode): Name[] {
    return namesAt(node.text, this.offset + node.startIndex);
  }

  private contentOf(string: SyntaxNode): Name {
    return nameAt(string.text.slice(1, -1), this.offset + string.startIndex + 1);
  }
}
