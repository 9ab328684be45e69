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
import { counted } from '../../presentation/wording.js';
import type { Range } from '../../core/places.js';
import type { Host } from '../host.js';
import { knownFacts } from '../known-facts.js';
import { lookupOptions } from '../lookup/options.js';
import { projectRootOf } from '../project-root.js';
import { fileOf, pathOf } from '../workspace-folder.js';
import { dismissedKeys } from './dismissals.js';
import { projectOf } from './projects.js';
import type { Results } from './results.js';
import type { Text } from './texts.js';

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
  targets: readonly [Text, ...Text[]],
  signal: AbortSignal,
): Promise<Run> {
  const { uri } = targets[0].snapshot;
  const [engine, open] = [await host.engine(), await projectOf(host, uri)];
  const byPath = new Map(targets.map((text) => [text.snapshot.path, text]));
  const others = results.all().flatMap(({ snapshot, document }) => {
    const belongs = open && document && projectRootOf(snapshot.uri) === open.project.root;
    return belongs && !byPath.has(snapshot.path) ? [{ snapshot, document }] : [];
  });
  const texts = [...targets, ...others];
  const documents = texts.map(({ document }) => document);
  const together = new Map(texts.map(({ snapshot }) => [snapshot.path, snapshot]));
  if (!memories.has(engine)) memories.set(engine, new ReviewMemory());
  const options: ReviewOptions = {
    check: host.checkOptions(),
    facts: await knownFacts(uri),
    evidence: open && onDisk(open.evidence, byPath),
    ...(await lookupOptions(host, open?.project, signal)),
    dismissed: dismissedKeys(host, open?.project),
    ...ruleOptions(open?.project.rules),
    memory: memories.get(engine),
    selected: (path) => byPath.has(path),
    priority: distanceFromView(),
  };

  const show = (review: FileReview, cancelled = false): void => {
    const text = byPath.get(review.path);
    if (text) results.set({ ...text, review, together, cancelled });
  };
  const start: Run['start'] = async (progress) => {
    const latest = new Map<string, () => FileReview>();
    const fresh = new Map<string, () => FileReview>();
    const redraw = setInterval(() => {
      for (const review of fresh.values()) show(review());
      fresh.clear();
    }, REDRAW_MS);
    // This runs before whoever aborts goes on, so that they can clear or replace what it shows.
    const onAbort = (): void => {
      clearInterval(redraw);
      for (const review of latest.values()) show(review(), true);
    };
    signal.addEventListener('abort', onAbort);
    const onProgress: ReviewOptions['onProgress'] = ({ done, total, path, review }) => {
      for (const reviews of [latest, fresh]) reviews.set(path, review);
      progress(`${done} of ${counted(total, 'claim')}`);
    };
    try {
      const reviews = await reviewDocuments(documents, engine, { ...options, onProgress }, signal);
      // The contradictions with these texts are now shown in them.
      results.withdraw(
        ({ rule, related }, path) =>
          rule === 'contradiction' && !byPath.has(path) && related.every((other) => byPath.has(other.path)),
      );
      const noted = withProjectNotices(reviews, (await open?.evidence.notices(signal)) ?? []);
      for (const review of noted) show(review);
      return noted.slice(0, targets.length);
    } finally {
      clearInterval(redraw);
      signal.removeEventListener('abort', onAbort);
    }
  };
  return { size: await estimateReview(documents, options, signal), start };
}

/** Evidence knows files by their paths, which a notebook's cell and an untitled text do not have. */
function onDisk(evidence: ReviewEvidence, texts: ReadonlyMap<string, Text>): ReviewEvidence {
  const fileFor = (path: string): string | undefined => {
    const uri = texts.get(path)?.snapshot.uri;
    return uri && fileOf(uri).scheme === 'file' ? fileOf(uri).fsPath : undefined;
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
