import { isAbsolute } from 'node:path';
import type { FileReview } from '../../review/result.js';
import { describeSummary, summarize } from '../../review/summary.js';
import { plainJson, plainText } from '../../presentation/plain-text.js';
import type { Failure } from '../../core/errors.js';
import { isInside, portablePath } from '../../system/paths.js';
import type { ReviewCommandOptions } from './options.js';
import { describeErrors, describeFindings, describeListing, describeNotices } from './text.js';

export interface ReviewedFile {
  readonly name: string;
  readonly text: string;
  /** Its paths are absolute. */
  readonly review: FileReview;
}

/** Results go to standard output. What went wrong also goes to standard error, so that a CI log always shows it. */
export async function printResults(
  files: readonly ReviewedFile[],
  { format, list }: ReviewCommandOptions,
  error?: Failure,
): Promise<void> {
  const reviews = files.map(({ review }) => review);
  const summary = list ? undefined : summarize(reviews);
  const nameOf = namer(files);
  const printLines = (lines: readonly string[], print: (text: string) => void): void => {
    if (lines.length > 0) print(lines.map(plainText).join('\n'));
  };

  if (format === 'sarif') {
    console.log(plainJson((await import('./sarif.js')).toSarif(reviews, error), undefined, 2));
  } else if (format === 'json') {
    const rename = (key: string, value: unknown): unknown =>
      key === 'path' && typeof value === 'string' ? nameOf(value) : value;
    const named = list ? files.map(({ name, review }) => ({ ...review, path: name })) : reviews;
    console.log(plainJson({ version: 1, files: named, summary, error }, list ? undefined : rename));
  } else {
    printLines(
      files.flatMap((file) => (list ? describeListing(file) : describeFindings(file, nameOf))),
      console.log,
    );
    printLines(files.flatMap(describeNotices), console.error);
  }
  const errors = error ? error.message.split('\n') : describeErrors(files);
  printLines(
    errors.map((message) => `maieutic: ${message}`),
    console.error,
  );
  if (summary && !error) (format === 'text' ? console.log : console.error)(describeSummary(summary));
}

/** A reviewed file goes by the name that it was given, and any other by its way from the working folder. */
function namer(files: readonly ReviewedFile[]): (path: string) => string {
  const names = new Map(files.map(({ name, review }) => [review.path, name]));
  const folder = process.cwd();
  return (path) =>
    names.get(path) ?? (isAbsolute(path) && isInside(folder, path) ? portablePath(folder, path) : path);
}
