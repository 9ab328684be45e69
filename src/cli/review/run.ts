import type { ProseDocument } from '../../documents/document.js';
import { Positions } from '../../core/positions.js';
import { isOfficeDocument } from '../../documents/languages.js';
import { readDocument } from '../../documents/read.js';
import { leftOutReview, unreadReview, type FileReview } from '../../review/result.js';
import { isInShard } from '../../review/shard.js';
import type { ReviewOptions } from '../../review/options.js';
import { describeFailure, MaieuticError } from '../../core/errors.js';
import { portablePath } from '../../system/paths.js';
import { Inclusions } from '../../workspace/project/included.js';
import { readTextFile } from '../../workspace/text-file.js';
import { EXIT } from '../exit.js';
import { dismissAll, refuseWithoutProject } from './dismiss-all.js';
import { findInputs, type Input } from './inputs.js';
import type { ReviewCommandOptions } from './options.js';
import { printResults, type Results } from './output.js';

export interface ReadInput extends Input {
  readonly document: ProseDocument;
}

export async function run(
  args: string[],
  options: ReviewCommandOptions,
  signal: AbortSignal,
): Promise<number> {
  if (options.list && options.format !== 'text' && options.format !== 'json') {
    throw new MaieuticError(
      'usage',
      `--format ${options.format} shows findings, and --list looks for none. Use --format json.`,
    );
  }
  if (options.stdinPath !== undefined && !args.includes('-')) {
    throw new MaieuticError('usage', '--stdin-path names standard input. Add - as a path.');
  }
  if (options.since !== undefined && args.includes('-')) {
    throw new MaieuticError(
      'usage',
      '--since compares files on disk, so it cannot be used with standard input.',
    );
  }
  let results: Results;
  try {
    results = await reviewPaths(args, options, signal);
  } catch (error) {
    signal.throwIfAborted();
    await printResults({ files: [], error: describeFailure(error) }, options);
    return EXIT.failed;
  }
  const { severities, failed, failedFiles } = await printResults(results, options);
  return failed + failedFiles > 0 ? EXIT.failed : severities.error > 0 ? EXIT.found : EXIT.clean;
}

async function reviewPaths(
  args: string[],
  options: ReviewCommandOptions,
  signal: AbortSignal,
): Promise<Results> {
  const inputs = await findInputs(args, options.stdinPath, signal);
  if (options.dismissAll) refuseWithoutProject(inputs);
  const results = new Map<string, FileReview>();
  const read: ReadInput[] = [];
  const inclusions = new Inclusions(signal);
  // It grows while it is walked.
  for (const input of inputs) {
    const { path, leftOut } = input;
    if (leftOut) {
      results.set(path, leftOutReview(path, leftOut));
      continue;
    }
    try {
      if (options.since !== undefined && isOfficeDocument(path))
        throw new MaieuticError(
          'usage',
          'Git cannot tell which lines of this file changed. Review it without --since.',
        );
      const document = await readDocument(path, await input.read(), options.language ?? input.language);
      const { paths, notices } = await inclusions.of(input, document);
      for (const included of paths) {
        if (inputs.some(({ path }) => path === included)) continue;
        const name = input.name === path ? included : portablePath(process.cwd(), included);
        inputs.push({ path: included, name, project: input.project, read: () => readTextFile(included) });
      }
      read.push({ ...input, document: { ...document, notices: [...document.notices, ...notices] } });
    } catch (error) {
      results.set(path, unreadReview(path, describeFailure(error)));
    }
    signal.throwIfAborted();
  }

  const documents = read.map(({ document }) => document);
  const changes =
    options.since === undefined
      ? undefined
      : await (await import('./since/changes.js')).Changes.since(options.since, documents, signal);
  const { reviews, printed } = options.list
    ? {
        reviews: documents.map((document) =>
          list(document, { selected: changes?.touch, shard: options.shard }),
        ),
        printed: undefined,
      }
    : await (await import('./projects.js')).reviewProjects(read, options, changes, signal);
  for (const review of options.dismissAll ? await dismissAll(reviews, read) : reviews)
    results.set(review.path, review);

  const byPath = new Map(read.map(({ path, document }) => [path, document]));
  const files = inputs.map(({ path, name }) => ({
    name,
    document: byPath.get(path),
    review: results.get(path)!,
  }));
  return { files, printed };
}

function list(
  { path, text, notices, sentences }: ProseDocument,
  { selected, shard }: ReviewOptions,
): FileReview {
  const positions = new Positions(text);
  const listed = sentences
    .filter((sentence) => !sentence.ignored && isInShard(sentence.text, shard))
    .map((sentence) => ({ text: sentence.text, range: positions.rangeOf(sentence.span), reports: [] }))
    .filter(({ range }) => selected?.(path, range) ?? true);
  return { path, notices, sentences: listed, findings: [] };
}
