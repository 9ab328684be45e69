import type { Grammar } from '../../../syntax/grammars.js';
import type { SyntaxNode } from '../../../syntax/parser.js';
import type { Span } from '../../../core/places.js';
import type { CodeLanguage } from '../../languages.js';

export interface Comment extends Span {
  /** A docstring's span is without its quotes; a comment's holds its markers. */
  readonly isDocstring?: true;
}

export interface FoundComments {
  readonly comments: readonly Comment[];
  /** Where the first syntax error is. */
  readonly errorAt?: number;
}

export type CommentFinder = (source: string) => FoundComments;

const DOUBLE = String.raw`"(?:\\.|[^"\\\n]){0,5000}"`;
const SINGLE = String.raw`(?<!\w)'(?:\\.|[^'\\\n]){0,5000}'`;
const TRIPLE = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;
const BLOCK = String.raw`/\*[^]*?(?:\*/|$)`;
/** For a language with no grammar: its strings, in which nothing is a comment, and then its comments. */
const lexer = (strings: string, comments: string): RegExp =>
  new RegExp(`${strings}|(?<comment>${comments})`, 'g');
const SLASHES = lexer(`${TRIPLE}|${DOUBLE}|${SINGLE}|url\\([^)\\n]{0,500}\\)`, `//.*|${BLOCK}`);
const HASH = lexer(`${TRIPLE}|${DOUBLE}|${SINGLE}`, String.raw`(?<!\S)#.*`);

const SYNTAX: Record<CodeLanguage, Grammar | RegExp> = {
  javascript: 'javascript',
  javascriptreact: 'javascript',
  typescript: 'typescript',
  typescriptreact: 'tsx',
  python: 'python',
  go: 'go',
  rust: 'rust',
  java: 'java',
  c: 'cpp',
  cpp: 'cpp',
  csharp: 'c-sharp',
  ruby: 'ruby',
  php: 'php',
  shellscript: 'bash',
  powershell: 'powershell',
  css: 'css',
  kotlin: SLASHES,
  swift: SLASHES,
  scala: SLASHES,
  dart: SLASHES,
  groovy: SLASHES,
  scss: SLASHES,
  jsonc: SLASHES,
  yaml: HASH,
  toml: HASH,
  r: HASH,
  julia: HASH,
  perl: HASH,
  elixir: HASH,
  sql: lexer(`'[^']*'|${DOUBLE}`, `--.*|${BLOCK}`),
  lua: lexer(String.raw`${DOUBLE}|${SINGLE}|\[\[[^]*?(?:\]\]|$)`, String.raw`--\[\[[^]*?(?:\]\]|$)|--.*`),
  haskell: lexer(DOUBLE, String.raw`\{-[^]*?(?:-\}|$)|--+(?![>!#$%&*+]).*`),
};

export async function loadCommentFinder(language: CodeLanguage): Promise<CommentFinder> {
  const syntax = SYNTAX[language];
  if (typeof syntax !== 'string') {
    return (source) => ({
      comments: Array.from(source.matchAll(syntax))
        .filter(({ groups }) => groups?.comment)
        .map(({ 0: text, index }) => ({ start: index, end: index + text.length })),
    });
  }
  const { loadParser } = await import('../../../syntax/parser.js');
  const withTree = await loadParser(syntax);
  return (source) =>
    withTree(source, (root) => {
      const types = [
        'comment',
        'line_comment',
        'block_comment',
        ...(syntax === 'python' ? ['expression_statement'] : []),
      ];
      const comments = root.descendantsOfType(types).flatMap((node) => (node ? asComment(node) : []));
      // C and C++ cannot be parsed without their macros, so an error there says nothing.
      return { comments, errorAt: root.hasError && syntax !== 'cpp' ? firstError(root) : undefined };
    });
}

function asComment(node: SyntaxNode): Comment[] {
  if (node.type !== 'expression_statement') return [{ start: node.startIndex, end: node.endIndex }];
  const string = node.childCount === 1 ? node.firstChild : null;
  const [open, close] = [string?.firstChild, string?.lastChild];
  if (string?.type !== 'string' || !open || !close || /[fb]/i.test(open.text)) return [];
  return [{ start: open.endIndex, end: close.startIndex, isDocstring: true }];
}

function firstError(root: SyntaxNode): number {
  let node = root;
  for (let child; !node.isError && (child = node.children.find((next) => next?.hasError));) node = child;
  return node.startIndex;
}
