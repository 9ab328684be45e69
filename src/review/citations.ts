import type { Cited } from '../workspace/evidence/citations/work.js';
import type { FileInReview } from './file.js';
import { citationFindings, unreadNotices } from './findings/bad-citation.js';
import type { ReviewOptions } from './options.js';

const SENTENCES_AT_ONCE = 6;

/** Looks for each work that a file's sentences cite. No model is needed, and with `exactOnly` nothing is fetched. */
export async function checkCitations(
  file: FileInReview,
  { evidence, exactOnly }: ReviewOptions,
  signal: AbortSignal,
): Promise<void> {
  if (!evidence) return;
  const { document } = file;
  const sentences = document.sentences.filter(
    ({ citations, ignored, span }) => citations && !ignored && file.isSelected(file.rangeOf(span)),
  );
  const found: Cited[][] = [];
  const jobs = sentences.entries();
  const work = async (): Promise<void> => {
    for (const [at, sentence] of jobs)
      found[at] = await evidence.citedBy({ document, sentence }, signal, exactOnly);
  };
  await Promise.all(Array.from({ length: SENTENCES_AT_ONCE }, work));
  for (const [at, sentence] of sentences.entries())
    for (const finding of citationFindings(sentence, found[at]!, (span) => file.rangeOf(span)))
      if (file.isInShard(finding.key)) file.findings.push(finding);
  if (!exactOnly) file.notices.push(...unreadNotices(found.flat()));
}
