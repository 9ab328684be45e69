// Signs that a name belongs to a dependency, to the standard library or to the reader.
import { wordsOf } from '../../language/terms.js';
import type { Surroundings } from '../codebase.js';
import type { Line } from './page.js';

export function isForeign(name: string): boolean {
  return name in globalThis || STANDARD.test(name) || isPlaceholder(name);
}

export const isPlaceholder = (name: string): boolean =>
  /^(?:your|some)[a-z]/.test(name) || wordsOf(name).some((word) => PLACEHOLDERS.has(word));

export function speaksOfOthers(line: Line, project: Surroundings): boolean {
  return (
    NOT_OURS.test(line.sentence.text) ||
    line.mentions.some(({ kind, text }) => kind === 'link' && /^https?:/.test(text)) ||
    namesDependency(line, project)
  );
}

export function namesDependency({ mentions }: Line, { manifests }: Surroundings): boolean {
  const names = new Set(mentions.map(({ text }) => text));
  return manifests.some(({ requirements }) =>
    requirements.some(({ name, isPlatform }) => !isPlatform && names.has(name)),
  );
}

const STANDARD =
  /^(?:NODE|NPM|PYTHON|RUST|CARGO|JAVA|GITHUB|XDG|LC|SSL|UV|SIG|ERR|O|SO)_|^(?:E|SIG|PYTHON|GO)[A-Z]+$|_PROXY$|[^_][_-]$|^__[a-z]+(?:_[a-z]+)?__$|^(?:Module|File|Key|Value|Import|Runtime|Attribute|OS|Deprecation|User)\w*(?:Error|Warning)$|^(?:require|boolean)$/;
const PLACEHOLDERS = new Set(['my', 'your', 'foo', 'bar', 'baz', 'some', 'example', 'xxx', 'x']);
const NOT_OURS =
  /\b(?:for example|e\.g|i\.e|such as|like|unlike|similar|instead|(?:is|has|are) no|not (?:supported|implemented|available|exist)|unsupported|removed|third-party|named|called)\b(?![\w-]*`)/i;
