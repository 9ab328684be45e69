import { addTo } from '../../core/multimap.js';
import { isProduct, isProse } from '../../code/files/kinds.js';
import type { ProjectFile, ReadProse } from '../../code/files/project-file.js';
import type { ProjectIndex } from '../../code/files/project-index.js';
import { isRecordPath } from '../../code/files/records.js';
import { createPause } from '../../core/pace.js';
import { isDocument } from '../../documents/languages.js';
import { termsOf, wordsOf } from '../../language/terms.js';
import { isIdentifier, tokensOf } from '../../language/words.js';
import { untilAborted } from '../../core/until-aborted.js';
import type { Evidence, Passage, SourceKind } from '../passage.js';
import { passagesOf } from './file-passages.js';

export interface Query {
  readonly claim: string;
  /** Where the claim stands, if in a document: its sentence as written, and the name in code that it is about. */
  readonly origin?: { readonly path: string; readonly text: string; readonly subject?: string };
}

const MOST_FILES = 6;
/** The share of a claim's words, by their weight, that a sentence must have where nobody chose its file. */
const LEAST_SHARE = 0.5;
const FEWEST_TERMS = 2;

/** What the named sources and the project's files have on a claim. Its own document is never its evidence. */
export async function searchFiles(
  query: Query,
  index: ProjectIndex,
  read: ReadProse,
  signal: AbortSignal,
): Promise<Evidence[]> {
  const terms = [...new Set(termsOf(query.claim))].filter((term) => !/^\d/.test(term));
  const standsInSource = !!query.origin && !!index.fileAt(query.origin.path)?.isSource;
  const pause = createPause(signal);
  const search = async (
    accept: (file: ProjectFile) => boolean,
    kindOf: (file: ProjectFile) => SourceKind,
    keep?: (passage: Passage) => boolean,
  ): Promise<Evidence[]> => {
    const found = new Map<SourceKind, (readonly Passage[])[]>();
    for (const file of index.search(
      terms,
      (file) => file.path !== query.origin?.path && accept(file),
      MOST_FILES,
    )) {
      await pause();
      const passages = await untilAborted(passagesOf(file, read), signal);
      addTo(found, kindOf(file), keep ? passages.filter(keep) : passages);
    }
    return [...found].map(([kind, lists]) => ({
      kind,
      private: true,
      incidental: !!keep,
      passages: lists.flat(),
    }));
  };

  const named = await search(
    isNamed,
    // Sources that are themselves under review stand no higher than the claim's own document.
    (file) => (standsInSource && isDocument(file.name) ? 'document' : 'named'),
  );
  const incidental =
    terms.length < FEWEST_TERMS
      ? []
      : await search(
          ({ isSource, name }) =>
            !isSource && !isRecordPath(name, true) && (isProse(name) || isProduct(name)),
          ({ name }) => (isProse(name) ? 'document' : 'code'),
          bearingTest(query, terms, index),
        );
  const hasSources = index.all().some((file) => isNamed(file) && file.path !== query.origin?.path);
  // A source that has none of the claim's words was consulted all the same.
  const silent: Evidence = { kind: 'named', private: true, incidental: false, passages: [] };
  return [
    ...(named.length === 0 && hasSources ? [silent] : named),
    ...incidental.filter(({ passages }) => passages.length > 0),
  ];
}

/** A bibliography lists sources, and is none. */
const isNamed = ({ isSource, name }: ProjectFile): boolean => isSource && !name.endsWith('.bib');

/** Documentation is full of copies of one sentence, and of sentences that differ only in the name that they are about. */
function bearingTest(
  { claim, origin }: Query,
  terms: readonly string[],
  index: ProjectIndex,
): (passage: Passage) => boolean {
  const weights = terms.map((term) => index.weightOf(term));
  const least = LEAST_SHARE * weights.reduce((sum, weight) => sum + weight, 0);
  const names = [...tokensOf(claim).filter(isIdentifier), ...(origin?.subject?.split('.').slice(-1) ?? [])];
  const wording = wordsOf(origin?.text ?? claim).join(' ');
  return ({ text, headings, terms: has }) =>
    terms.reduce((sum, term, at) => (has.has(term) ? sum + weights[at]! : sum), 0) >= least &&
    names.every((name) => [text, ...headings].some((part) => part.includes(name))) &&
    !wordsOf(text).join(' ').includes(wording);
}
