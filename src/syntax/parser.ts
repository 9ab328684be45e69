import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { MaieuticError } from '../core/errors.js';
import type { Grammar } from './grammars.js';

export type SyntaxNode = TreeSitter.Node;

/** Parses `text` and calls `use`, after which the nodes are freed. Their indices are UTF-16 offsets. */
export type WithTree = <T>(text: string, use: (root: SyntaxNode) => T) => T;

let timeouts = 0;

/** How many parses have run out of time. The clock decides that, so the same text may pass on another try. */
export const parseTimeouts = (): number => timeouts;

export async function loadParser(grammar: Grammar): Promise<WithTree> {
  const loading = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  return (text, use) => {
    // Recovering from syntax errors can take quadratic time.
    const deadline = performance.now() + 5000 + text.length / 50;
    const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
    if (!tree) {
      parser.reset();
      timeouts++;
      throw new MaieuticError(
        'unparsable',
        `The file could not be parsed as ${grammar} in time. Check its syntax.`,
      );
    }
    try {
      return use(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}

/** The matches of a tree-sitter query, each as its captures by name. A query is compiled once. */
export function matchesOf(root: SyntaxNode, source: string): Record<string, SyntaxNode | undefined>[] {
  const { language } = root.tree;
  const compiled = queries.get(language) ?? new Map<string, TreeSitter.Query>();
  queries.set(language, compiled);
  if (!compiled.has(source))
    compiled.set(source, new (load(library) as typeof TreeSitter).Query(language, source));
  const matches = compiled.get(source)!.matches(root);
  return matches.map(({ captures }) => Object.fromEntries(captures.map(({ name, node }) => [name, node])));
}

const queries = new Map<TreeSitter.Language, Map<string, TreeSitter.Query>>();
const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>();
let runtime: Promise<void> | undefined;

/** The library looks for its WebAssembly beside its own file, so the build copies it instead of bundling it. */
const load = createRequire(import.meta.url);
const library = load.resolve(
  import.meta.url.endsWith('.ts') ? '@vscode/tree-sitter-wasm' : './grammars/tree-sitter.cjs',
);

async function createParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  const treeSitter = load(library) as typeof TreeSitter;
  await (runtime ??= treeSitter.Parser.init());
  const language = await treeSitter.Language.load(join(dirname(library), `tree-sitter-${grammar}.wasm`));
  return new treeSitter.Parser().setLanguage(language);
}
