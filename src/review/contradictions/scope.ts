import { termsOf } from '../../language/terms.js';
import type { Claim } from '../../claims/claim.js';
import { isSourceCode } from '../../documents/languages.js';
import { looksLikeCode } from '../../language/words.js';
import type { Span } from '../../core/places.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';

/** What the place of a sentence says about its subject. */
export interface Scope {
  /** The option, function, release, table row or comment that it describes. Empty for running text. */
  readonly item: string;
  /** The terms of its other headings, less those that could head anything. */
  readonly topics: ReadonlySet<string>;
}

export function scopeFinder(document: ProseDocument): (claim: Claim) => Scope {
  const inlineCode = document.mentions.filter(({ kind }) => kind === 'code');
  const code = new Set(inlineCode.map(({ text }) => text));
  const isItem = (label: string): boolean =>
    code.has(label) ||
    looksLikeCode(label) ||
    RELEASE.test(label) ||
    /\p{Ll}\p{Lu}|^\S+(?::| -) |^\p{Ll}\S*$|^[.#]|\(.*\)/u.test(label);
  const isSource = isSourceCode(document.path);
  const title = document.sentences[0]?.role === 'heading' ? document.sentences[0].text : undefined;
  const codeAt = new Map(inlineCode.map(({ span, text }) => [span.start, text]));
  // Formats differ in whether a mention's span holds its backticks.
  const openingCode = ({ start }: Span): string | undefined =>
    [0, 1, 2, -1, -2].map((shift) => codeAt.get(start + shift)).find(Boolean);
  // "timeout: How long to wait. Defaults to 5." is all about the word that opens it.
  const leadOf = ({ text, span }: Sentence): string | undefined => LEAD.exec(text)?.[1] ?? openingCode(span);
  const openers = new Map<number, Sentence>();
  for (const sentence of document.sentences)
    if (!openers.has(sentence.block)) openers.set(sentence.block, sentence);
  return ({ sentence: { outline, role, column, block } }) => {
    const labels = outline.filter((label) => label !== title);
    const items = role === 'cell' ? [...labels, column] : labels.filter(isItem);
    return {
      item: isSource
        ? `${document.path}#${block}`
        : [...items, leadOf(openers.get(block)!)].filter(Boolean).join('\n'),
      topics: new Set(
        termsOf(outline.join(' ')).filter((term) => !ANY_HEADING.has(term) && !/^\d|^.$/.test(term)),
      ),
    };
  };
}

/** Unlike "2.1 Limits", which is a numbered section. */
const RELEASE = /\d\.\d(?![\d.]* \p{Lu})/u;
const LEAD = /^(?!(?:Note|Warning|Important|Tip):)([^\s(]+(?: [^\s(]+){0,2}?|\S+\(.*?\))(?::| [-–—]) /;

const ANY_HEADING = new Set(
  termsOf(`advanced appendix asked background basics chapter conclusion configuration details documentation faq
    frequently general getting guide help introduction intro limitations limits manual miscellaneous notes one
    overview page part questions quick reference section settings start started summary tips troubleshooting two
    tutorial usage`),
);

/** Plans and platforms, for each of which the same thing may have another value. */
export const VARIANTS = new Set(
  termsOf(`android basic browser business client cloud desktop development enterprise free ios legacy linux mac
    mobile node paid premium pro production server staging standard team unix windows`),
);
