import { readDocument } from '../../documents/read.js';
import { splitSentences } from '../../language/sentences.js';
import { addPassage, type Evidence, type Passage } from '../passage.js';
import { readableRuns, stretchesOf } from './prose.js';

/** Text that came with a claim, such as a batch row's `evidence`. Several texts are read as one, in their order. */
export async function givenEvidence(texts: readonly string[]): Promise<Evidence> {
  return { kind: 'given', private: true, incidental: false, passages: await passagesOf(texts) };
}

/** It is in no known format, so all of it is prose, apart from Markdown's tables. */
async function passagesOf(texts: readonly string[]): Promise<Passage[]> {
  const document: Passage[] = [];
  const whole = texts.join('\n\n').replace(/\r\n?/g, '\n');
  for (const [at, part] of whole.split(TABLE).entries()) {
    const lines = at % 2 === 1 ? await rowsOf(part) : part.split(LINE_END).flatMap(sentencesOf);
    for (const text of lines) addPassage(document, { text, headings: [], cite: () => undefined });
  }
  return document;
}

const TABLE = /^(\|.*\n\|[-:| ]+\|[ \t]*(?:\n\|.*)+)/m;
/** A line goes on where it was wrapped: before lower case, or after a comma. */
const LINE_END = /\n[ \t]*\n|(?<!,)\n(?![ \t]*\p{Ll})/u;

async function rowsOf(table: string): Promise<string[]> {
  return stretchesOf((await readDocument('table.md', table)).sentences).map(({ text }) => text);
}

function sentencesOf(line: string): string[] {
  const text = line.replace(/\s+/g, ' ');
  return splitSentences(text)
    .flatMap(({ start, end }) => readableRuns(text.slice(start, end).trim()))
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}
