import type { SyntaxNode } from '../../syntax/parser.js';
import { childrenOf, field } from '../../syntax/nodes.js';

/** One name that an import statement of Python, JavaScript or Go binds. */
export interface Import {
  /** `*` binds all of the module's names. */
  readonly binds: string;
  readonly module: SyntaxNode;
  /** What is taken from the module, unless it is the module itself. */
  readonly name?: SyntaxNode;
  /** Python's `import a.b` binds `a`. */
  readonly bindsTop?: true;
}

export const IMPORTS = ['import_statement', 'import_from_statement', 'import_spec'];

export function importsIn(node: SyntaxNode): Import[] {
  const from = field(node, 'module_name', 'source', 'path');
  if (node.type === 'import_spec' && from) {
    const last = from.text
      .slice(1, -1)
      .replace(/\/v\d+$/, '')
      .split('/')
      .at(-1)!;
    return [{ binds: field(node, 'name')?.text ?? last, module: from }];
  }
  const required = childrenOf(node).find(({ type }) => type === 'import_require_clause');
  const source = required && field(required, 'source');
  if (source) return [{ binds: required.firstNamedChild!.text, module: source }];
  if (from && node.type === 'import_statement') return inJavaScript(node, from);
  return childrenOf(node)
    .slice(from ? 1 : 0)
    .map((item): Import => {
      const [name, alias] = [field(item, 'name') ?? item, field(item, 'alias')?.text];
      if (from) return { binds: alias ?? name.text, module: from, name };
      return alias
        ? { binds: alias, module: name }
        : { binds: name.text.split('.')[0]!, module: name, bindsTop: true };
    });
}

function inJavaScript(node: SyntaxNode, module: SyntaxNode): Import[] {
  const clause = childrenOf(node).find(({ type }) => type === 'import_clause') ?? null;
  return childrenOf(clause).flatMap((part): Import[] => {
    if (part.type !== 'named_imports') return [{ binds: (part.lastNamedChild ?? part).text, module }];
    return childrenOf(part).map((specifier) => {
      const name = field(specifier, 'name') ?? specifier;
      return {
        binds: (field(specifier, 'alias') ?? name).text,
        module,
        ...(name.text !== 'default' && { name }),
      };
    });
  });
}
