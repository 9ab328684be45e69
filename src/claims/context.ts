import type { ProseDocument, Sentence } from '../documents/document.js';

/** What a reader has seen on reaching a sentence. */
export interface Context {
  /** Earlier sentences, in reading order. */
  readonly before: readonly string[];
  readonly outline: readonly string[];
}

const NEAREST = 3;
const SECTION_REACH = 40;

/** The nearest sentences of the same section, and the one that opens it, which tends to name the subject in full. */
export function contextOf(document: ProseDocument, sentence: Sentence): Context {
  const index = indexOf(document.sentences, sentence);
  const section = sentence.outline.join('\n');
  const earlier = document.sentences.slice(Math.max(0, index - SECTION_REACH), index);
  const sectionStart = earlier.findLastIndex(
    ({ role, outline }) => role === 'heading' || !section.startsWith(outline.join('\n')),
  );
  const before = earlier
    .slice(sectionStart + 1)
    .filter(({ ignored }) => !ignored)
    .map(({ text }) => text);
  return {
    before: before.filter((_, position) => position === 0 || position >= before.length - NEAREST),
    outline: sentence.outline,
  };
}

function indexOf(sentences: readonly Sentence[], { span }: Sentence): number {
  let [low, high] = [0, sentences.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sentences[middle]?.span.start ?? 0) < span.start) low = middle + 1;
    else high = middle;
  }
  return low;
}
