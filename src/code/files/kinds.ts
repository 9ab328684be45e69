import { isDocument, packedFormatOf } from '../../documents/languages.js';
import type { Grammar } from '../../syntax/grammars.js';
import type { ConfigurationFormat } from '../settings/configuration.js';
import type { Family } from '../table/declaration.js';

// Every `name` here is a path from the project's root, with forward slashes.

/** Media, archives, binaries, translations and generated lists: their paths count, but nothing is learnt from reading them. */
export function isOpaque(name: string): boolean {
  return /\.(?:png|jpe?g|gif|webp|ico|svg|mp[34]|webm|woff2?|ttf|otf|zip|gz|tgz|xz|jar|whl|vsix|wasm|node|so|dll|exe|class|pyc|bin|map|lock|sum|pot?|mo)$|-lock\.(?:json|yaml)$/i.test(
    name,
  );
}

export const isPdf = (name: string): boolean => /\.pdf$/i.test(name);

/** Prose speaks of names; anything else defines or uses them. */
export const isProse = (name: string): boolean =>
  isDocument(name) || !!packedFormatOf(name) || /(?:^|\/)(?:PKG-INFO|METADATA|README)$/.test(name);

/** Tests and examples set values of their own, which are not the product's. */
export function isProduct(name: string): boolean {
  return !isExample(name) && !/(?:^|\/)(?:docs?|\.github|testing|test_?utils?)\/|^t\//.test(name);
}

export function isExample(name: string): boolean {
  return /(?:^|\/)(?:_*(?:tests?|specs?|mocks|fixtures?)_*|test-?data|e2e|examples?|samples?|demos?|bench(?:es|marks?)?|vendor|third_party)\/|[._](?:test|test-d|tst|spec|min)\.\w+$|(?:^|\/)(?:test_[^/]*|(?:tests?|bench(?:mark)?|example|demo)\.\w+|conftest\.py)$/.test(
    name,
  );
}

const GRAMMARS: readonly (readonly [RegExp, Grammar])[] = [
  [/\.(?:[cm]?js|jsx)$/, 'javascript'],
  [/\.[cm]?ts$/, 'typescript'],
  [/\.tsx$/, 'tsx'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];

export function grammarOf(name: string): Grammar | undefined {
  return GRAMMARS.find(([ending]) => ending.test(name))?.[1];
}

export function familyOf(name: string): Family | undefined {
  const grammar = grammarOf(name);
  if (grammar === 'typescript' || grammar === 'tsx') return 'javascript';
  return grammar === 'javascript' || grammar === 'python' || grammar === 'go' ? grammar : undefined;
}

/** Whether a dotted word is a file or a host, such as `app.js` or `example.com`, rather than a member. */
export const isFileName = (word: string): boolean =>
  /^[\w-]+(?:\.config)?\.json$|\.(?:[cm]?[jt]sx?|json[lc5]|md|rst|txt|ya?ml|toml|ini|cfg|conf|pyi?(?:\.\w+)?|go|rs|java|html?|css|log|lock|sh|xml|csv|env|com|org|net|io|dev|exe|gz|zip|pdf|png|ico|sock|pid|service|socket|db)$/i.test(
    word,
  );

export function configurationFormatOf(name: string): ConfigurationFormat | undefined {
  return /\.(json|yaml|toml)$/.exec(name.replace(/\.yml$/, '.yaml'))?.[1] as ConfigurationFormat | undefined;
}
