import { isAbsolute } from 'node:path';
import type { ProseDocument } from '../../documents/document.js';
import type { FileReview, Finding } from '../../review/result.js';
import { describeSummary, overviewOf, type ReviewSummary } from '../../review/summary.js';
import { plainJson, plainText } from '../../presentation/plain-text.js';
import type { Failure } from '../../core/errors.js';
import { isInside, portablePath } from '../../system/paths.js';
import type { ReviewCommandOptions } from './options.js';
import {
  describeDoubts,
  describeErrors,
  describeFindings,
  describeListing,
  describeNotices,
} from './text.js';

export interface ReviewedFile {
  readonly name: string;
  /** Missing where the file was not read. */
  readonly document?: ProseDocument;
  /** Its paths are absolute. */
  readonly review: FileReview;
}

export interface Results {
  readonly files: readonly ReviewedFile[];
  /** Findings that were printed while the review ran. */
  readonly printed?: ReadonlySet<Finding>;
  /** Set where the review as a whole failed. */
  readonly error?: Failure;
}

/** Results go to standard output. What went wrong also goes to standard error, so that a CI log always shows it. */
export async function printResults(
  { files, printed, error }: Results,
  { format, list, exactOnly }: ReviewCommandOptions,
): Promise<ReviewSummary> {
  const reviews = files.map(({ review }) => review);
  const { summary, doubts } = overviewOf(reviews);
  const nameOf = namer(files.map(({ name, review }) => ({ name, path: review.path })));

  if (format === 'sarif') {
    console.log(plainJson((await import('./sarif.js')).toSarif(reviews, summary, error), undefined, 2));
  } else if (format === 'json') {
    const rename = (key: string, value: unknown): unknown =>
      key === 'path' && typeof value === 'string' ? nameOf(value) : value;
    const named = list ? files.map(({ name, review }) => ({ ...review, path: name })) : reviews;
    console.log(
      plainJson({ version: 1, files: named, ...(!list && { summary }), error }, list ? undefined : rename),
    );
  } else if (format === 'text') {
    const unprinted = ({ review, ...file }: ReviewedFile): ReviewedFile => ({
      ...file,
      review: { ...review, findings: review.findings.filter((finding) => !printed?.has(finding)) },
    });
    printLines(
      list
        ? files.flatMap(describeListing)
        : [
            ...files.flatMap((file) => describeFindings(unprinted(file), nameOf)),
            ...describeDoubts(doubts, nameOf),
          ],
    );
    printLines(files.flatMap(describeNotices), console.error);
  } else if (!error) {
    const render =
      format === 'html'
        ? (await import('../../review/report/html.js')).reviewToHtml
        : (await import('../../review/report/markdown.js')).reviewToMarkdown;
    console.log(render(files, nameOf).trimEnd());
  }
  const errors = error ? error.message.split('\n') : describeErrors(files);
  printLines(
    errors.map((message) => `maieutic: ${message}`),
    console.error,
  );
  if (list || error) return summary;
  const scope = exactOnly ? ['Only names, paths and values were checked.'] : [];
  printLines([...scope, describeSummary(summary)], format === 'text' ? console.log : console.error);
  return summary;
}

export function printLines(lines: readonly string[], print: (text: string) => void = console.log): void {
  if (lines.length > 0) print(lines.map(plainText).join('\n'));
}

/** A reviewed file goes by the name that it was given, and any other by its way from the working folder. */
export function namer(files: readonly { name: string; path: string }[]): (path: string) => string {
  const names = new Map(files.map(({ name, path }) => [path, name]));
  const folder = process.cwd();
  return (path) =>
    names.get(path) ?? (isAbsolute(path) && isInside(folder, path) ? portablePath(folder, path) : path);
}
