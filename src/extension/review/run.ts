import * as vscode from 'vscode';
import type { Claim } from '../../claims/claim.js';
import { NOTHING_EXACT } from '../../code/exact.js';
import type { ProseDocument } from '../../documents/document.js';
import type { FileReview } from '../../review/result.js';
import type { Engine } from '../../workspace/engine/engine.js';
import { ReviewMemory } from '../../workspace/memory.js';
import type { ReviewEvidence, ReviewOptions } from '../../review/options.js';
import { ruleOptions } from '../../review/findings/severity.js';
import { withProjectNotices } from '../../review/notices.js';
import { estimateReview, type ReviewSize } from '../../review/size.js';
import { reviewDocuments } from '../../review/review.js';
import { progressDescriber } from '../../review/progress.js';
import type { Range } from '../../core/places.js';
import type { Host } from '../host.js';
import { knownFacts } from '../known-facts.js';
import { lookupOptions } from '../lookup/options.js';
import { projectRootOf } from '../project-root.js';
import { fileOf, pathOf, uriOf } from '../workspace-folder.js';
import { dismissedKeys } from './dismissals.js';
import { projectOf } from './projects.js';
import { Intake } from './results/intake.js';
import type { Stage } from './results/kept.js';
import type { Results } from './results/results.js';
import type { Target } from './targets.js';

/** A review of some texts of one project. */
export interface Run {
  readonly size: ReviewSize;
  start(progress: (message: string) => void): Promise<FileReview[]>;
}

const memories = new WeakMap<Engine, ReviewMemory>();
const REDRAW_MS = 200;

/** Files of the project that were reviewed earlier take part as the other side of contradictions. */
export async function prepareRun(
  host: Host,
  results: Results,
  targets: readonly [Target, ...Target[]],
  signal: AbortSignal,
): Promise<Run> {
  const uri = uriOf(targets[0].version.path);
  const engine = await host.engine();
  const startedAt = Date.now();
  const open = await projectOf(host, uri);
  const given = new Map(targets.map(({ version }) => [version.path, version]));
  const selected = new Set(given.keys());
  for (const path of results.paths) {
    if (!open || selected.has(path) || projectRootOf(uriOf(path)) !== open.project.root) continue;
    const version = (await results.current(path))?.version;
    if (version) given.set(path, version);
  }
  const documents = [...targets, ...[...given.values()].slice(targets.length)].map(
    ({ document }) => document,
  );
  const outset = { texts: host.texts, startedAt, given };
  const intakes = new Map(targets.map(({ version }) => [version.path, new Intake(version, outset)]));
  if (!memories.has(engine)) memories.set(engine, new ReviewMemory());
  const options: ReviewOptions = {
    check: host.checkOptions(),
    facts: await knownFacts(uri),
    evidence: open && onDisk(open.evidence),
    ...(await lookupOptions(host, open?.project, signal)),
    dismissed: dismissedKeys(host, open?.project),
    ...ruleOptions(open?.project.rules),
    memory: memories.get(engine),
    selected: (path) => selected.has(path),
    priority: distanceFromView(),
  };

  const show = async (review: FileReview, stage: Stage): Promise<void> => {
    const intake = intakes.get(review.path);
    if (intake) await results.accept(intake, review, stage);
  };
  const start: Run['start'] = async (progress) => {
    const latest = new Map<string, () => FileReview>();
    const fresh = new Map<string, () => FileReview>();
    const describeProgress = progressDescriber();
    let isDrawing = false;
    const redraw = setInterval(() => {
      if (isDrawing) return;
      isDrawing = true;
      const drawn = Array.from(fresh.values(), (review) => show(review(), 'running'));
      fresh.clear();
      void Promise.all(drawn).finally(() => (isDrawing = false));
    }, REDRAW_MS);
    // This runs before whoever aborts goes on, so that they can clear or replace what it shows.
    const onAbort = (): void => {
      clearInterval(redraw);
      for (const review of latest.values()) void show(review(), 'cancelled');
    };
    signal.addEventListener('abort', onAbort);
    const stop = (): void => {
      clearInterval(redraw);
      signal.removeEventListener('abort', onAbort);
    };
    const onProgress: ReviewOptions['onProgress'] = ({ done, total, path, review }) => {
      for (const reviews of [latest, fresh]) reviews.set(path, review);
      progress(describeProgress({ done, total }));
    };
    try {
      const reviews = await reviewDocuments(documents, engine, { ...options, onProgress }, signal);
      const noted = withProjectNotices(reviews, (await open?.evidence.notices(signal)) ?? []);
      signal.throwIfAborted();
      stop();
      await Promise.all([
        results.yieldContradictions(selected),
        ...noted.map((review) => show(review, 'finished')),
      ]);
      return noted.slice(0, targets.length);
    } finally {
      stop();
    }
  };
  return { size: await estimateReview(documents, options, signal), start };
}

/** Evidence knows files by their paths, which a notebook's cell and an untitled text do not have. */
export function onDisk(evidence: ReviewEvidence): ReviewEvidence {
  const fileFor = (path: string): string | undefined => {
    const file = fileOf(uriOf(path));
    return file.scheme === 'file' ? file.fsPath : undefined;
  };
  // What evidence works out about a document is kept by its identity, so a copy would have it worked out again.
  const at = (path: string, document: ProseDocument): ProseDocument =>
    path === document.path ? document : { ...document, path };
  const placed = ({ document, sentence }: Claim): Claim => ({
    document: at(fileFor(document.path) ?? document.path, document),
    sentence,
  });
  return {
    checkExactly: async (document, signal) => {
      const path = fileFor(document.path);
      return path ? evidence.checkExactly(at(path, document), signal) : NOTHING_EXACT;
    },
    search: (wording, place, signal) => evidence.search(wording, place && placed(place), signal),
    citedBy: (claim, signal, isOffline) => evidence.citedBy(placed(claim), signal, isOffline),
    expectedOf: (claim, signal) => evidence.expectedOf(placed(claim), signal),
    compare: (claim, signal) => evidence.compare(claim, signal),
    hasName: (name) => evidence.hasName(name),
    documentAt: (path) => evidence.documentAt(path),
  };
}

/** In lines; 0 for what is on the screen. */
function distanceFromView(): (path: string, range: Range) => number {
  const views = vscode.window.visibleTextEditors.flatMap(({ document, visibleRanges }) =>
    visibleRanges.map((view) => ({ path: pathOf(document.uri), view })),
  );
  return (path, { start, end }) =>
    Math.min(
      Number.MAX_SAFE_INTEGER,
      ...views
        .filter((shown) => shown.path === path)
        .map(({ view }) => Math.max(0, view.start.line - end.line, start.line - view.end.line)),
    );
}
