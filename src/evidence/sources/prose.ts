import type { Span } from '../../core/places.js';
import type { Sentence } from '../../documents/document.js';

/** What becomes one passage. */
export interface Stretch {
  readonly text: string;
  readonly span: Span;
  readonly outline: readonly string[];
}

/** In characters. The verifier reads several passages at once, and about 2,000 characters in all. */
const LONGEST_PASSAGE = 700;

/** Sentences as they are, and each table row as one line that names its columns. Headings are left out. */
export function stretchesOf(sentences: readonly Sentence[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [at, sentence] of sentences.entries()) {
    const { role, span, outline, column, block } = sentence;
    if (role === 'heading') continue;
    const [before, row] = [sentences[at - 1], stretches.at(-1)];
    const isSameCell = role === 'cell' && before?.block === block;
    const text = column && !isSameCell ? `${column}: ${sentence.text}` : sentence.text;
    // A row's later cells have its first cell in their outline.
    const isSameRow =
      row &&
      before?.role === 'cell' &&
      role === 'cell' &&
      (isSameCell || outline.length > row.outline.length);
    if (isSameRow && row.text.length + text.length < LONGEST_PASSAGE) {
      const joined = `${row.text}${isSameCell ? '' : ';'} ${text}`;
      stretches[stretches.length - 1] = { ...row, text: joined, span: { ...row.span, end: span.end } };
    } else stretches.push(...readableRuns(text).map((run) => ({ text: run, span, outline })));
  }
  return stretches;
}

/** Cuts a text that is too long to be one passage at spaces, losing nothing. */
export function readableRuns(text: string): string[] {
  return text.length <= LONGEST_PASSAGE ? [text] : (text.match(READABLE_RUN) ?? []);
}

const READABLE_RUN = new RegExp(
  String.raw`\S(?:.{0,${LONGEST_PASSAGE - 1}}(?=\s|$)|.{0,${LONGEST_PASSAGE - 1}})`,
  'gsu',
);
