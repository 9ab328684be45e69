import { resolve } from 'node:path';
import type { FileReview, Finding } from '../../review/result.js';
import type { Engine } from '../../workspace/engine/engine.js';
import { openEvidence } from '../../workspace/evidence/project-evidence.js';
import { factsSearchStart, readFacts } from '../../workspace/facts/read.js';
import { ruleOptions } from '../../review/findings/severity.js';
import { withProjectNotices } from '../../review/notices.js';
import type { ReviewOptions } from '../../review/options.js';
import { reviewDocuments } from '../../review/review.js';
import { openEngine } from '../engine.js';
import { lookupFrom, onLookupMissed } from '../lookup.js';
import { linksFrom } from '../options.js';
import { LiveReview } from './live.js';
import type { ReviewCommandOptions } from './options.js';
import { namer, printLines } from './output.js';
import type { ReadInput } from './run.js';
import type { Changes } from './since/changes.js';
import { withSideEffects } from './since/side-effects.js';
import { describeFindings } from './text.js';

/** Reviews the documents of each project together, against that project's evidence and known facts. */
export async function reviewProjects(
  inputs: readonly ReadInput[],
  options: ReviewCommandOptions,
  changes: Changes | undefined,
  signal: AbortSignal,
): Promise<{ reviews: FileReview[]; printed: ReadonlySet<Finding> }> {
  const engine = await openEngine(options);
  const live = new LiveReview(
    options.format === 'text' && !options.dismissAll ? findingPrinter(inputs) : undefined,
  );
  const reviews: FileReview[][] = [];
  try {
    for (const project of new Set(inputs.map((input) => input.project))) {
      const held = inputs.filter((input) => input.project === project);
      reviews.push(await reviewProject(held, engine, live, options, changes, signal));
    }
  } finally {
    live.stop();
    engine.dispose();
  }
  return { reviews: reviews.flat(), printed: live.printed };
}

function findingPrinter(inputs: readonly ReadInput[]): (review: FileReview) => void {
  const [nameOf, byPath] = [namer(inputs), new Map(inputs.map((input) => [input.path, input]))];
  return (review) => {
    // The other side of a contradiction may be a document that is not under review.
    const input = byPath.get(review.path);
    if (input) printLines(describeFindings({ ...input, review }, nameOf));
  };
}

async function reviewProject(
  inputs: readonly ReadInput[],
  engine: Engine,
  live: LiveReview,
  command: ReviewCommandOptions,
  changes: Changes | undefined,
  signal: AbortSignal,
): Promise<FileReview[]> {
  const { source = [], method, shareEvidence, exactOnly, shard, language } = command;
  const { project } = inputs[0]!;
  const sources = [...source.map((path) => resolve(path)), ...(project?.sources ?? [])];
  const scope = { root: project?.root ?? null, sources, links: linksFrom(command) };
  const evidence = openEvidence(scope);
  try {
    // A source that is missing stops the review before any model is asked.
    const notices = await evidence.notices(signal);
    const options: ReviewOptions = {
      check: { method, shareEvidence },
      facts: await readFacts(factsSearchStart(project?.root, process.cwd())),
      lookup: await lookupFrom(command, sources, signal),
      onLookupMissed,
      dismissed: project?.dismissed,
      ...ruleOptions(project?.rules),
      onProgress: live.onProgress,
      ...{ evidence, exactOnly, selected: changes?.touch, shard },
    };
    const documents = inputs.map(({ document }) => document);
    const reviews = await reviewDocuments(documents, engine, options, signal);
    const reviewed = { documents, scope, engine, options, language };
    return withProjectNotices(
      changes ? await withSideEffects(reviews, reviewed, changes, signal) : reviews,
      notices,
    );
  } finally {
    evidence.dispose();
  }
}
