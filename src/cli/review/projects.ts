import { resolve } from 'node:path';
import type { FileReview, Finding } from '../../review/result.js';
import type { Engine } from '../../workspace/engine/engine.js';
import { factsSearchStart, readFacts } from '../../workspace/facts/read.js';
import { openEngine } from '../engine.js';
import { onLookupMissed } from '../lookup.js';
import { linksFrom } from '../options.js';
import { LiveReview } from './live.js';
import type { ReviewCommandOptions } from './options.js';
import { namer, printLines } from './output.js';
import type { ProjectJob, ProjectReview } from './project.js';
import type { ReadInput } from './run.js';
import type { Changes } from './since/changes.js';
import { StoredReview } from './stored.js';
import { describeFindings } from './text.js';

/** Run from its sources, the program has no one file that changes whenever it does. */
const IS_BUILT = !import.meta.url.endsWith('.ts');

/** Reviews the documents of each project together, against that project's evidence and known facts. */
export async function reviewProjects(
  inputs: readonly ReadInput[],
  options: ReviewCommandOptions,
  changes: Changes | undefined,
  signal: AbortSignal,
): Promise<{ reviews: FileReview[]; printed: ReadonlySet<Finding> }> {
  let engine: Engine | undefined;
  let lacksAnswer = false;
  const live = new LiveReview(
    options.format === 'text' && !options.dismissAll ? findingPrinter(inputs) : undefined,
  );
  const reviewAfresh = async (job: ProjectJob, stored?: StoredReview): Promise<ProjectReview> => {
    const { reviewProject } = await import('./project.js');
    engine ??= await openEngine(options, undefined, () => (lacksAnswer = true));
    lacksAnswer = false;
    const review = await reviewProject(job, engine, live.onProgress, signal);
    if (!lacksAnswer) await stored?.keep(review, signal);
    return review;
  };
  const reviews: (readonly FileReview[])[] = [];
  try {
    for (const project of new Set(inputs.map((input) => input.project))) {
      const held = inputs.filter((input) => input.project === project);
      const job = await jobFor(held, options, changes);
      const stored = IS_BUILT ? await StoredReview.of(job, signal) : undefined;
      const review = (await stored?.recall()) ?? (await reviewAfresh(stored?.job ?? job, stored));
      if (review.isLookupMissed) onLookupMissed();
      reviews.push(review.reviews);
    }
  } finally {
    live.stop();
    engine?.dispose();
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

async function jobFor(
  inputs: readonly ReadInput[],
  command: ReviewCommandOptions,
  changes: Changes | undefined,
): Promise<ProjectJob> {
  const { project } = inputs[0]!;
  const sources = [...(command.source ?? []).map((path) => resolve(path)), ...(project?.sources ?? [])];
  const scope = { root: project?.root ?? null, sources, links: linksFrom(command) };
  const facts = await readFacts(factsSearchStart(project?.root, process.cwd()));
  return { inputs, command, project, scope, facts, changes };
}
