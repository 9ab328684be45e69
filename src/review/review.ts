import type { Claim } from '../claims/claim.js';
import { refutedFinding } from './findings/refuted.js';
import { findConflicts } from './contradictions/conflicts.js';
import type { Conflict } from './contradictions/disputes.js';
import type { ProseDocument } from '../documents/document.js';
import { isDocument } from '../documents/languages.js';
import { createPause } from '../core/pace.js';
import type { FileReview } from './result.js';
import { describeFailure } from '../core/errors.js';
import { ClaimChecker, type ReviewEngine } from '../workspace/pipeline.js';
import { fileFinder, placeContradictions } from './findings/contradiction.js';
import { exactFindings } from './findings/exact.js';
import { FileInReview } from './file.js';
import { ReviewMemory } from '../workspace/memory.js';
import type { ReviewOptions } from './options.js';

/**
 * Reviews documents together, and returns one result for each, in their order. It rejects only when aborted:
 * a fault becomes the `error` of the sentences or files that it left unchecked.
 */
export async function reviewDocuments(
  documents: readonly ProseDocument[],
  engine: ReviewEngine,
  options: ReviewOptions,
  signal: AbortSignal,
): Promise<FileReview[]> {
  const pause = createPause(signal);
  const files: FileInReview[] = [];
  for (const document of documents) files.push(await FileInReview.open(document, options, pause));
  await new Review(files, engine, options, pause, signal).run();
  return files.map((file) => file.review());
}

const CLAIMS_AT_ONCE = 4;

class Review {
  private readonly memory: ReviewMemory;
  private readonly total: number;
  private done = 0;

  constructor(
    private readonly files: readonly FileInReview[],
    private readonly engine: ReviewEngine,
    private readonly options: ReviewOptions,
    private readonly pause: () => Promise<void>,
    private readonly signal: AbortSignal,
  ) {
    this.memory = options.memory ?? new ReviewMemory();
    this.total = files.reduce((sum, file) => sum + file.waiting.length, 0);
  }

  async run(): Promise<void> {
    for (const file of this.files) await this.attempt([file], () => this.checkExactly(file));
    const [conflicts] = await Promise.all([this.findContradictions(), this.checkClaims()]);
    // A shard has only its own verdicts, and every shard must come to the same findings.
    if (conflicts && !this.options.shard) this.place(conflicts, true);
  }

  private async findContradictions(): Promise<Conflict[] | undefined> {
    const { exactOnly, rules } = this.options;
    if (exactOnly || rules?.includes('contradiction') === false) return undefined;
    return this.attempt(this.files, async () => {
      const fileOf = fileFinder(this.files);
      const conflicts = await findConflicts(
        this.files.flatMap((file) => file.claims),
        (claim) => fileOf(claim).isSelected(fileOf(claim).rangeOf(claim.sentence.span)),
        this.memory.remembering(this.engine.models.verifier),
        this.signal,
      );
      this.place(conflicts, false);
      return conflicts;
    });
  }

  private place(conflicts: readonly Conflict[], weighVerdicts: boolean): void {
    for (const file of placeContradictions(this.files, conflicts, weighVerdicts)) this.announce(file);
  }

  private async checkExactly(file: FileInReview): Promise<void> {
    if (!file.isSelected(file.rangeOf({ start: 0, end: file.document.text.length }))) return;
    const exact = await this.options.evidence?.checkExactly(file.document, this.signal);
    if (!exact) return;
    for (const finding of exactFindings(exact, (span) => file.rangeOf(span)))
      if (file.isSelected(finding.range) && file.isInShard(finding.key)) file.findings.push(finding);
    file.notices.push(...exact.notices);
    const waiting = new Set(file.waiting.map(({ sentence }) => sentence));
    for (const [sentence, report] of exact.settled) {
      if (file.whyLeftOut(sentence)) continue;
      if (waiting.has(sentence)) this.done++;
      file.outcomes.set(sentence, { reports: [report] });
    }
    this.announce(file);
  }

  private async checkClaims(): Promise<void> {
    const { priority, exactOnly, rules } = this.options;
    const queue: { file: FileInReview; claim: Claim; rank: number }[] = [];
    for (const file of this.files) {
      for (const claim of file.waiting) {
        await this.pause();
        const rank = priority?.(file.document.path, file.rangeOf(claim.sentence.span)) ?? 0;
        queue.push({ file, claim, rank });
      }
    }
    queue.sort((a, b) => a.rank - b.rank);
    if (exactOnly || rules?.includes('refuted') === false) {
      const skipped = exactOnly ? 'Only the exact checks were asked for.' : 'The rule "refuted" is off.';
      for (const { file, claim } of queue) file.outcomes.set(claim.sentence, { reports: [], skipped });
      return;
    }
    const peers =
      rules?.includes('contradiction') === false
        ? []
        : this.files.map(({ document }) => document.path).filter(isDocument);
    const checker = new ClaimChecker(this.engine, this.options, this.memory, new Set(peers));
    const jobs = queue.values();
    const work = async (): Promise<void> => {
      for (const { file, claim } of jobs) await this.checkClaim(checker, file, claim);
    };
    await Promise.all(Array.from({ length: CLAIMS_AT_ONCE }, work));
  }

  private async checkClaim(checker: ClaimChecker, file: FileInReview, claim: Claim): Promise<void> {
    await this.pause();
    try {
      const report = await checker.check(claim, this.signal);
      file.outcomes.set(claim.sentence, { reports: [report] });
      if (report.verdict === 'refuted') {
        file.findings.push(refutedFinding(claim, report, (span) => file.rangeOf(span)));
      }
    } catch (error) {
      file.outcomes.set(claim.sentence, { reports: [], error: describeFailure(error) });
    }
    this.done++;
    this.announce(file);
  }

  private async attempt<T>(files: readonly FileInReview[], step: () => Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      this.signal.throwIfAborted();
      for (const file of files) file.error ??= describeFailure(error);
      return undefined;
    }
  }

  private announce(file: FileInReview): void {
    this.signal.throwIfAborted();
    const { done, total } = this;
    this.options.onProgress?.({ done, total, path: file.document.path, review: () => file.review() });
  }
}
