/** File name endings, under VS Code's name for each language. */
const DOCUMENTS = {
  plaintext: 'txt text',
  markdown: 'md markdown mdown mkd qmd rmd',
  mdx: 'mdx',
  latex: 'tex ltx latex',
  restructuredtext: 'rst rest',
  asciidoc: 'adoc asciidoc',
  html: 'html htm xhtml',
  jupyter: 'ipynb',
};
const CODE = {
  javascript: 'js mjs cjs',
  javascriptreact: 'jsx',
  typescript: 'ts mts cts',
  typescriptreact: 'tsx',
  python: 'py pyi',
  go: 'go',
  rust: 'rs',
  java: 'java',
  c: 'c h',
  cpp: 'cpp cc cxx hpp hh cu',
  csharp: 'cs',
  ruby: 'rb',
  php: 'php',
  shellscript: 'sh bash zsh',
  powershell: 'ps1 psm1',
  css: 'css',
  kotlin: 'kt kts',
  swift: 'swift',
  scala: 'scala',
  dart: 'dart',
  groovy: 'groovy gradle',
  scss: 'scss less',
  jsonc: 'jsonc json',
  yaml: 'yaml yml',
  toml: 'toml',
  r: 'r',
  julia: 'jl',
  perl: 'pl pm',
  elixir: 'ex exs',
  sql: 'sql',
  lua: 'lua',
  haskell: 'hs',
};

export type CodeLanguage = keyof typeof CODE;
export type Language = keyof typeof DOCUMENTS | CodeLanguage;

const ENDINGS: Record<Language, string> = { ...DOCUMENTS, ...CODE };
export const LANGUAGES = Object.keys(ENDINGS) as Language[];

const BY_ENDING = new Map(
  LANGUAGES.flatMap((language) => ENDINGS[language].split(' ').map((ending) => [ending, language] as const)),
);
const NOT_PROSE =
  /(^|[/\\])(CMakeLists|robots|requirements[\w.-]*|constraints|LICEN[CS]E[\w.-]*|COPYING)\.(txt|md|rst)$/i;

/** The editor's language wins, unless it is only what an editor with no support for the file falls back on. */
export function languageOf(path: string, languageId?: string): Language | undefined {
  const named = LANGUAGES.find((language) => language === languageId);
  const byEnding = BY_ENDING.get(endingOf(path) ?? '');
  const isFallback =
    named === 'plaintext' ? byEnding !== 'jupyter' : named === 'markdown' && byEnding === 'mdx';
  return isFallback ? (byEnding ?? named) : (named ?? byEnding);
}

/** What a writer would take for a document, in a format that is not reviewed. */
export function isUnreadDocument(path: string): boolean {
  return /\.(?:doc[xm]?|f?odt|rtf|pages|pptx?|odp|epub|pdf|typ|org|textile|(?:media)?wiki|pod|rdoc|dj|texi|dita|rnw)$/i.test(
    path,
  );
}

export type PackedFormat = 'pdf' | 'docx' | 'odt' | 'epub';

/** The format of a file whose text has to be taken out of it. */
export function packedFormatOf(path: string): PackedFormat | undefined {
  return /\.(pdf|docx|odt|epub)$/i.exec(path)?.[1]?.toLowerCase() as PackedFormat | undefined;
}

export const isOfficeDocument = (path: string): boolean => /\.(?:docx|odt)$/i.test(path);

export function endingOf(path: string): string | undefined {
  return /\.([^./\\]+)$/.exec(path)?.[1]?.toLowerCase();
}

export function isCodeLanguage(language: string): language is CodeLanguage {
  return Object.hasOwn(CODE, language);
}

/** Whether a file is written to be read, unlike source code, a list of dependencies or a licence. */
export function isDocument(path: string): boolean {
  return Object.hasOwn(DOCUMENTS, languageOf(path) ?? '') && !NOT_PROSE.test(path);
}

export const isSourceCode = (path: string): boolean => languageOf(path) !== undefined && !isDocument(path);
