// What a change did to text that it did not touch: the exact checks run on the project as it is and as it was.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { ProseDocument } from '../../../documents/document.js';
import { readDocument } from '../../../documents/read.js';
import type { ReviewOptions } from '../../../review/options.js';
import { inReadingOrder, type FileReview, type Finding, type RatedFinding } from '../../../review/result.js';
import { reviewDocuments } from '../../../review/review.js';
import { findFolderWith, isInside } from '../../../system/paths.js';
import type { EvidenceScope } from '../../../workspace/evidence/listing.js';
import { openEvidence } from '../../../workspace/evidence/project-evidence.js';
import type { PipelineEngine } from '../../../workspace/pipeline.js';
import { findProjectRoot } from '../../../workspace/project/project.js';
import type { Base } from './base.js';
import type { Changes } from './changes.js';
import { formerLine, type Hunk } from './hunks.js';
import { inScratchFolder } from './scratch.js';

export interface ProjectInReview {
  readonly documents: readonly ProseDocument[];
  readonly scope: EvidenceScope;
  readonly engine: PipelineEngine;
  readonly options: ReviewOptions;
  readonly language?: string;
}

/** Adds to the reviews of the changed lines each exact finding elsewhere that was not there before. */
export async function withSideEffects(
  reviews: readonly FileReview[],
  project: ProjectInReview,
  changes: Changes,
  signal: AbortSignal,
): Promise<readonly FileReview[]> {
  const { documents, scope, engine, options } = project;
  const base = scope.root && (await changes.baseOf(await realpath(scope.root)));
  if (!base) return reviews;
  const everywhere = { ...options, exactOnly: true, selected: undefined, onProgress: undefined };
  const now = (await reviewDocuments(documents, engine, everywhere, signal)).map((review) => ({
    ...review,
    findings: review.findings.filter(
      (finding) => !changes.touch(review.path, finding.range) && !citesSubmodule(finding, base),
    ),
  }));
  const suspects = now.flatMap(({ path, findings }) => (findings.length > 0 ? path : []));
  const before = await reviewsAt(base, suspects, project, changes, signal);
  return reviews.map((review, index) => {
    const [exact, former] = [now[index]!, before.get(review.path)];
    const error = review.error ?? exact.error ?? former?.error;
    if (error || !former) return { ...review, ...(error && { error }) };
    const hunks = changes.former.get(review.path)?.hunks ?? [];
    return including(review, newAmong(exact.findings, former.findings, hunks), exact);
  });
}

/** The copy of the former project has no submodules, so it cannot tell whether such a finding is new. */
function citesSubmodule({ related }: Finding, { repository }: Base): boolean {
  return related.some(
    ({ path }) => isInside(repository, path) && findFolderWith(dirname(path), ['.git']) !== repository,
  );
}

/** The exact review that each of these documents had, by its present path. */
async function reviewsAt(
  base: Base,
  paths: readonly string[],
  { scope, engine, language }: ProjectInReview,
  changes: Changes,
  signal: AbortSignal,
): Promise<Map<string, FileReview>> {
  const reviews = new Map<string, FileReview>();
  const { root } = scope;
  if (paths.length === 0 || root === null) return reviews;
  const realRoot = await realpath(root);
  await inScratchFolder(async (copy) => {
    await base.copyTo(copy);
    const inCopy = (path: string): string => {
      const real = isInside(root, path) ? join(realRoot, relative(root, path)) : path;
      return isInside(base.repository, real) ? join(copy, relative(base.repository, real)) : real;
    };
    const byRoot = new Map<string, { path: string; document: ProseDocument }[]>();
    for (const path of paths) {
      const { movedFrom, text } = changes.former.get(path)!;
      const entry = { path, document: await readDocument(inCopy(movedFrom ?? path), text, language) };
      // A whole package may have moved.
      const formerRoot = (movedFrom && findProjectRoot(dirname(entry.document.path))) || inCopy(root);
      if (!byRoot.get(formerRoot)?.push(entry)) byRoot.set(formerRoot, [entry]);
    }
    for (const [formerRoot, entries] of byRoot) {
      const evidence = openEvidence({
        root: formerRoot,
        sources: scope.sources.map(inCopy).filter(existsSync),
      });
      const documents = entries.map(({ document }) => document);
      const found = await reviewDocuments(documents, engine, { evidence, exactOnly: true }, signal).finally(
        () => evidence.dispose(),
      );
      entries.forEach(({ path }, index) => reviews.set(path, found[index]!));
    }
  });
  return reviews;
}

/** Compared by place, since a value that was wrong before is no new fault for being wrong in another way now. */
function newAmong(
  now: readonly RatedFinding[],
  before: readonly Finding[],
  hunks: readonly Hunk[],
): RatedFinding[] {
  const [places, formerPlaces] = [byPlace(now, hunks), byPlace(before, [])];
  return [...places].flatMap(([place, findings]) => {
    const former = formerPlaces.get(place) ?? [];
    return findings.length > former.length
      ? findings.filter(({ key }) => !former.some((old) => old.key === key))
      : [];
  });
}

function byPlace<T extends Finding>(findings: readonly T[], hunks: readonly Hunk[]): Map<string, T[]> {
  const places = new Map<string, T[]>();
  for (const finding of findings) {
    const { line, character } = finding.range.start;
    const place = `${finding.rule} ${formerLine(hunks, line)} ${character}`;
    if (!places.get(place)?.push(finding)) places.set(place, [finding]);
  }
  return places;
}

/** A sentence that has become false counts as refuted, not as skipped. */
function including(review: FileReview, findings: readonly RatedFinding[], exact: FileReview): FileReview {
  const refuted = new Set(
    findings.flatMap(({ rule, range }) => (rule === 'refuted' ? JSON.stringify(range) : [])),
  );
  return {
    ...review,
    sentences: review.sentences.map((sentence, index) =>
      refuted.has(JSON.stringify(sentence.range)) ? exact.sentences[index]! : sentence,
    ),
    findings: [...review.findings, ...findings].sort(inReadingOrder),
  };
}
