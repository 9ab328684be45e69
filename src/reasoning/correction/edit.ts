import type { Span } from '../../core/places.js';
import type { Sentence } from '../../documents/document.js';

export interface Edit {
  readonly span: Span;
  readonly text: string;
}

/**
 * Carries a correction of the checked wording over to the source as the smallest change of words, so that the
 * writer's markup, line breaks and "It" stay. Null where those words have no certain place in the source.
 */
export function correctionEdit(
  source: string,
  { span, text }: Pick<Sentence, 'span' | 'text'>,
  checked: string,
  correction: string,
): Edit | null {
  const [before, after] = [piecesOf(checked), piecesOf(correction)];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (head === before.length && head === after.length) return null;
  // An insertion or removal takes a neighbouring word along, to have something to find.
  if (head + tail === shortest) [head, tail] = head >= 2 ? [head - 2, tail] : [0, Math.max(0, tail - 2)];

  const written = source.slice(span.start, span.end);
  const replacement = after.slice(head, after.length - tail).join('');
  const old = before.slice(head, before.length - tail).join('');
  if (MARKUP.test(replacement) || old.trim() === '') return null;
  const inChecked = [...checked.matchAll(patternFor(old))];
  const inSource = [...written.matchAll(patternFor(old))];
  const position = before.slice(0, head).join('').length;
  const match = inSource[inChecked.findIndex(({ index }) => index === position)];
  if (
    match &&
    inSource.length === inChecked.length &&
    [...text.matchAll(patternFor(old))].length === inSource.length
  ) {
    const start = span.start + match.index;
    return { span: { start, end: start + match[0].length }, text: replacement };
  }
  return written.replace(/\s+/g, ' ') === text && !MARKUP.test(correction)
    ? { span, text: correction }
    : null;
}

/** A model's words must not become markup, or end the comment that they are written into. */
const MARKUP = /[\\`*_<>[\]{}|$%#&\n]|"""|'''/;

const piecesOf = (text: string): string[] =>
  text.match(/[\p{L}\p{N}]+(?:[.,'’][\p{L}\p{N}]+)*|\s+|./gsu) ?? [];

function patternFor(words: string): RegExp {
  const escaped = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  const [open, close] = [/^[\p{L}\p{N}]/u.test(words), /[\p{L}\p{N}]$/u.test(words)];
  return new RegExp(
    `${open ? '(?<![\\p{L}\\p{N}])' : ''}${escaped}${close ? '(?![\\p{L}\\p{N}])' : ''}`,
    'gu',
  );
}
