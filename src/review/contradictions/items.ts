import { isSourceCode } from '../../documents/languages.js';
import { looksLikeCode } from '../../language/words.js';
import type { Span } from '../../core/places.js';
import type { ProseDocument, Sentence } from '../../documents/document.js';

/**
 * Gives the option, function, release, table row or comment that a sentence describes; nothing for running text.
 * Documentation says the same of many such items, with another value each time.
 */
export function itemFinder(document: ProseDocument): (sentence: Sentence) => string {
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
  return ({ outline, role, column, block }) => {
    if (isSource) return `${document.path}#${block}`;
    const labels = outline.filter((label) => label !== title || code.has(label));
    const items = role === 'cell' ? [...labels, column] : labels.filter(isItem);
    return [...items, leadOf(openers.get(block)!)].filter(Boolean).join('\n');
  };
}

/** Unlike "2.1 Limits", which is a numbered section. */
const RELEASE = /\d\.\d(?![\d.]* \p{Lu})/u;
const LEAD = /^(?!(?:Note|Warning|Important|Tip):)([^\s(]+(?: [^\s(]+){0,2}?|\S+\(.*?\))(?::| [-–—]) /;
