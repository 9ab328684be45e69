import { addTo } from '../../core/multimap.js';
import type { Span } from '../../core/places.js';
import type { Grammar } from '../../syntax/grammars.js';
import { matchesOf, type SyntaxNode } from '../../syntax/parser.js';
import { field, unwrap } from '../../syntax/nodes.js';
import { ANY, LOCAL, TOP, type Declaration, type FileDeclarations } from './declaration.js';
import { flagsInAttribute, flagsInCall, flagsInString } from './flags.js';
import { importsIn } from './imports.js';
import { QUERIES } from './queries.js';
import { basesOf, parametersOf, typeNamed } from './shapes.js';

export function declarationsIn(root: SyntaxNode, grammar: Grammar): FileDeclarations {
  const reader = new Reader();
  const found = matchesOf(root, QUERIES[grammar] ?? '').map((captures) => {
    const kind = KINDS.find((one) => captures[one])!;
    const node = captures[kind]!;
    return { kind, node, captures, span: { start: node.startIndex, end: node.endIndex } };
  });
  for (const match of found.sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end))
    reader.take(match);
  return reader;
}

const KINDS = [
  'string',
  'value',
  'key',
  'function',
  'comment',
  'scope',
  'type',
  'import',
  'decorator',
  'flag',
] as const;

interface Match {
  readonly kind: (typeof KINDS)[number];
  readonly node: SyntaxNode;
  readonly captures: Readonly<Record<string, SyntaxNode | undefined>>;
  readonly span: Span;
}

interface Container {
  readonly end: number;
  /** The owner of what is declared directly in it. */
  readonly owner: string;
  /** What `this` or `self` is. */
  readonly self: string;
}

const HARMLESS =
  /^@(?:\w+\.)?(?:classmethod|overload|abstractmethod|final|override|\w*contextmanager|(?:lru_)?cache)\b|^#/;

/** Takes a file's matches in order, and follows their nesting. */
class Reader implements FileDeclarations {
  readonly declarations = new Map<string, Declaration[]>();
  readonly strings = new Set<string>();
  readonly flags = new Set<string>();
  readonly comments: Span[] = [];
  private readonly containers: Container[] = [{ end: Infinity, owner: TOP, self: ANY }];
  private decorators: string[] = [];

  take(match: Match): void {
    const { kind, node, span } = match;
    while (this.containers.at(-1)!.end <= span.start) this.containers.pop();
    const around = this.containers.at(-1)!;
    if (kind === 'comment') this.comments.push(span);
    else if (kind === 'string') this.takeString(node.text, span);
    else if (kind === 'decorator') this.decorators.push(node.text);
    else if (kind === 'flag') this.addFlags(flagsInCall(field(node, 'arguments')?.text ?? ''));
    else if (kind === 'scope') this.containers.push({ ...around, end: span.end, owner: LOCAL });
    else if (kind !== 'import') this.takeNamed(match, around);
    else {
      for (const { binds, module, name, bindsTop } of importsIn(node)) {
        const imports = { module: bindsTop ? binds : module.text, name: name?.text };
        this.add({ name: binds, kind, owner: around.owner, span, imports });
      }
    }
  }

  private takeString(written: string, span: Span): void {
    if (/^\w?(?:"""|''')/.test(written)) this.comments.push(span);
    else if (written.length < 200) {
      const text = written.replace(/^\w*['"`]|['"`]$/g, '');
      this.strings.add(text);
      if (text.includes('-')) this.addFlags(flagsInString(text));
    }
  }

  private takeNamed({ kind, node, captures, span }: Match, around: Container): void {
    const name = captures.name!.text.replace(/^['"]|['"]$|<.*/gs, '');
    const given = captures.owner?.text;
    const owner =
      given === undefined ? (kind === 'key' ? ANY : around.owner) : ownerNamed(given, node, around);
    // Of a local variable only the fact counts that it is no member, which its absence says as well.
    if (owner === LOCAL && kind === 'value') return;
    const decorators = this.decorators.filter((decorator) => !HARMLESS.test(decorator));
    this.addFlags(this.decorators.flatMap((decorator) => flagsInAttribute(decorator, name)));
    this.decorators = [];

    const value = kind === 'value' || kind === 'key' ? field(node, 'value', 'right') : null;
    const shape = value ? unwrap(value) : node;
    const parameters = kind === 'type' ? undefined : parametersOf(shape);
    const isAccessor =
      kind === 'function' &&
      (decorators.some((one) => /property\b|\.setter/.test(one)) ||
        /^[gs]et$/.test(node.firstChild?.type ?? ''));
    const declared =
      kind === 'type' || shape.type === 'class' ? 'type' : parameters && !isAccessor ? 'function' : 'value';
    const type = typeNamed(
      (parameters
        ? field(shape, 'return_type', 'result')
        : (field(node, 'type') ?? field(shape, 'constructor'))
      )?.text,
    );
    this.add({
      name,
      kind: declared,
      owner,
      span,
      parameters,
      type,
      decorators,
      ...(declared === 'type' && { bases: basesOf(shape) }),
    });

    if (declared === 'type') this.containers.push({ end: span.end, owner: name, self: name });
    else if (parameters) {
      // A plain function that sets `this.a` is a constructor.
      this.containers.push({
        end: span.end,
        owner: LOCAL,
        self: owner === TOP ? name : owner === LOCAL ? around.self : owner,
      });
    } else if (/^object|_statement$|^type_alias/.test(shape.type))
      this.containers.push({ end: span.end, owner: name === 'prototype' ? owner : name, self: ANY });
  }

  private add(declaration: Declaration): void {
    addTo(this.declarations, declaration.name, declaration);
  }

  private addFlags(flags: readonly string[]): void {
    for (const flag of flags) this.flags.add(flag);
  }
}

/** The owner in `self.a = 1`, `Foo.prototype.a = 1`, `exports.a = 1` and `func (f *Foo) A()`. */
function ownerNamed(written: string, node: SyntaxNode, around: Container): string {
  if (/^(?:this|self|cls)$/.test(written)) return around.self;
  if (/^(?:module\.)?exports$|^module$/.test(written)) return TOP;
  if (node.type === 'method_declaration') return typeNamed(written) ?? ANY;
  return /^([A-Z][\w$]*)(?:\.prototype)?$/.exec(written)?.[1] ?? ANY;
}
