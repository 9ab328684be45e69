import { describeSetting } from '../../code/checks/values/candidates.js';
import { isProse } from '../../code/files/kinds.js';
import type { ProjectFile, ReadProse } from '../../code/files/project-file.js';
import { createPause } from '../../core/pace.js';
import type { Span } from '../../core/places.js';
import type { Sentence } from '../../documents/document.js';
import { addPassage, type Passage } from '../passage.js';
import { stretchesOf } from './prose.js';

const passagesByFile = new WeakMap<ProjectFile, Promise<Passage[]>>();

/** Made once for each version of a file, however many claims wait for them. A failure is not kept. */
export function passagesOf(file: ProjectFile, read: ReadProse): Promise<Passage[]> {
  const known = passagesByFile.get(file);
  if (known) return known;
  const passages = makePassages(file, read);
  passagesByFile.set(file, passages);
  passages.catch(() => passagesByFile.delete(file));
  return passages;
}

async function makePassages(file: ProjectFile, read: ReadProse): Promise<Passage[]> {
  const pause = createPause();
  const document: Passage[] = [];
  const add = async (text: string, span: Span, headings: readonly string[]): Promise<void> => {
    await pause();
    addPassage(document, { text, headings, cite: () => file.sourceOf(span) });
  };
  const sentences = await file.sentences(read);
  const title = titleOf(file, sentences);
  for (const { text, span, outline } of stretchesOf(sentences)) {
    // In a book, the chapter names the subject, and neither the title nor "Early life" does.
    const chapter = (file.isSource && outline.find((heading) => heading !== title)) || '';
    const headings = isProse(file.name)
      ? [title, chapter, ...outline.slice(-1)]
      : [lineAfter(file.text, span)];
    await add(text, span, [...new Set(headings)].filter(Boolean));
  }
  for (const setting of await file.settings()) {
    const { role, value, span, scope } = setting;
    if ((role === 'default' || role === 'initial') && /number|text|boolean/.test(value.kind))
      await add(describeSetting(setting), span, scope.slice(-1));
  }
  for (const { text, span } of await file.signatures()) await add(text, span, []);
  return document;
}

const LONGEST_TITLE = 100;

/** Its first heading or a first line that looks like one, or else its file's name. */
function titleOf({ name }: ProjectFile, [first]: readonly Sentence[]): string {
  const isTitle = first && (first.role === 'heading' || /[\p{L}\p{N})]$/u.test(first.text));
  if (isTitle && first.text.length <= LONGEST_TITLE) return first.text;
  return name.replace(/^.*\/|\.\w+$/g, '').replace(/[-_]/g, ' ');
}

/** A comment is about the code that it stands above. */
function lineAfter(text: string, { end }: Span): string {
  return (
    /\n\s*([\p{L}_][^\n{]*)/u
      .exec(text.slice(end, end + 300))?.[1]
      ?.trim()
      .slice(0, LONGEST_TITLE) ?? ''
  );
}
