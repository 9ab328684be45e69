import { wordsOf } from '../../language/terms.js';
import { hasOption, type Word } from './commands.js';
import type { Surroundings } from './outcome.js';
import type { Line, Page } from './page.js';
import { definedBy } from './subjects.js';

/** A name in a document's prose. */
export interface Reference extends Word {
  readonly line: Line;
  /** What stands before the last dot. */
  readonly owner: string;
  /** It opens the heading, list item or row that documents it. */
  readonly isEntry: boolean;
  readonly isCode: boolean;
  readonly isKnown: boolean;
}

export function referencesIn(line: Line, page: Page, project: Surroundings): Reference[] {
  const { marked, sentence, before } = line;
  const written = [...marked.matchAll(CODE_NAME)].map(({ 0: whole, 1: name = '', index }) => ({
    name,
    at: index + whole.indexOf(name),
    isCode: true,
  }));
  const opening = before.length === 0 ? definedBy(line)?.name : undefined;
  // A body's name is an entry if a type or a description follows, rather than the rest of a sentence.
  const isLabel = sentence.role !== 'body' || /^(?:`[^`]+`|[\w.-]+)(?:: | [-–—:(`<{A-Z])/.test(marked);
  const entry = isLabel ? opening : undefined;
  if (entry && /^[a-z_-]\S*$|_/.test(entry) && !written.some(({ name }) => name === entry)) {
    written.push({ name: entry, at: marked.indexOf(entry), isCode: false });
  }
  return written.flatMap(({ name, at, isCode }) => {
    const text = name.split(/\.|::|#/).at(-1) ?? '';
    const span = page.locate(line, { start: at + name.length - text.length, end: at + name.length });
    if (!span || !/^--\w|^[A-Za-z_]\w{2,}$/.test(text) || FILE_ENDING.test(name)) return [];
    const owner = name.slice(0, -text.length).replace(/\W+$/, '');
    return [
      {
        text,
        start: span.start,
        line,
        owner,
        isEntry: name === entry && at <= 5,
        isCode,
        isKnown: isKnown(text, project),
      },
    ];
  });
}

const CODE_NAME =
  /`(?:new |-\w, |\$|\.(?=\w+[(`]))?(--[a-z][\w-]+|[A-Za-z_]\w*(?:(?:\.|::|#)\w+)*)(?:\([^`]*\)|[=:][^`]*|(?<=--[\w-]+) [^`]*)?`/g;
const FILE_ENDING =
  /\.(?:[cm]?[jt]sx?|json[lc5]?|md|rst|txt|ya?ml|toml|ini|cfg|conf|py|go|rs|java|html?|css|log|lock|sh|xml|csv|env|com|org|net|io|exe|gz|zip|pdf|png)$/i;

function isKnown(name: string, project: Surroundings): boolean {
  const { index } = project;
  if (name.startsWith('--')) return hasOption(name, project);
  if (index.hasName(name)) return true;
  // Frameworks make `APP_MAX_SIZE` from a prefix and `max_size`.
  const [prefix = '', ...rest] = wordsOf(name);
  if (!/^[A-Z\d_]+$/.test(name)) return false;
  const isPrefixed = index.hasName(`${prefix.toUpperCase()}_`) || index.hasName(prefix.toUpperCase());
  return (
    index.hasName(name.toLowerCase()) || (isPrefixed && rest.length > 1 && index.hasName(rest.join('_')))
  );
}

/** The words of the code in which a document makes up names of its own: blocks, commands and signatures. */
export function exampleWords({ document, lines }: Page): Set<string> {
  const examples = [
    ...document.mentions
      .filter(({ kind, text }) => kind === 'code-block' || /^\w+ .*--/.test(text))
      .map(({ text }) => text),
    ...lines.flatMap(
      ({ sentence }) =>
        sentence.text.match(sentence.role === 'heading' ? /(?<=\w)\(.*/ : /(?<=^[\w.()]+)\([^)]+/) ?? [],
    ),
  ];
  return new Set(examples.flatMap((text) => text.match(/[\w-]+/g) ?? []));
}
