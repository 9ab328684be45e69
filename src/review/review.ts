import type { Claim } from '../claims/claim.js';
import { refutedFinding } from './findings/refuted.js';
import { findConflicts } from './contradictions/conflicts.js';
import type { Conflict } from './contradictions/disputes.js';
import type { ProseDocument, Sentence } from '../documents/document.js';
import type { ExactComparison } from '../code/exact.js';
import type { Readers } from '../evidence/reading/read.js';
import { conflictsWithOtherDocuments } from './contradictions/other-documents.js';
import { createPause } from '../core/pace.js';
import type { FileReview } from './result.js';
import { describeFailure } from '../core/errors.js';
import { Pipeline, type PipelineEngine } from '../workspace/pipeline.js';
import { fileFinder, placeContradictions } from './findings/contradiction.js';
import { exactFindings } from './findings/exact.js';
import { unsupportedFinding } from './findings/unsupported.js';
import { checkCitations } from './citations.js';
import type { Report } from '../reasoning/report/report.js';
import type { Expected } from '../workspace/evidence/citations/work.js';
import { FileInReview } from './file.js';
import { ReviewMemory } from '../workspace/memory.js';
import type { ReviewOptions } from './options.js';

/**
 * Reviews documents together, and returns one result for each, in their order. It rejects only when aborted:
 * a fault becomes the `error` of the sentences or files that it left unchecked.
 */
export async function reviewDocuments(
  documents: readonly ProseDocument[],
  engine: PipelineEngine,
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

interface Job {
  readonly file: FileInReview;
  readonly claim: Claim;
  readonly rank: number;
}

class Review {
  private readonly pipeline: Pipeline;
  /** With the rule "refuted" off, sentences are still read against the sources that ought to state them. */
  private readonly sourcesOnly: Pipeline | undefined;
  private readonly readers: Readers;
  /** Sentences with a value that the code has too. Some are no claims otherwise, such as "Default: 5". */
  private readonly compared = new Map<Sentence, readonly ExactComparison[]>();
  private total: number;
  private done = 0;

  constructor(
    private readonly files: readonly FileInReview[],
    engine: PipelineEngine,
    private readonly options: ReviewOptions,
    private readonly pause: () => Promise<void>,
    private readonly signal: AbortSignal,
  ) {
    const { memory = new ReviewMemory(), exactOnly, rules } = options;
    const check = { ...options.check, brief: true };
    const isOff = rules?.includes('refuted') === false;
    this.pipeline = new Pipeline(engine, { ...options, check, memory, exactOnly: exactOnly || isOff });
    this.sourcesOnly =
      isOff && !exactOnly ? new Pipeline(engine, { ...options, memory, evidenceOnly: true }) : undefined;
    this.readers = { verifier: memory.remembering(engine.models.verifier), embedder: engine.models.embedder };
    this.total = files.reduce((sum, file) => sum + file.waiting.length, 0);
  }

  async run(): Promise<void> {
    const { exactOnly, rules, shard } = this.options;
    for (const file of this.files) await this.attempt([file], () => this.checkExactly(file));
    const isCompared = !exactOnly && rules?.includes('contradiction') !== false;
    const [conflicts] = await Promise.all([
      isCompared ? this.findContradictions() : undefined,
      this.checkClaims(),
      this.checkCitations(),
    ]);
    if (!conflicts) return;
    const others = await this.attempt(this.files, () =>
      conflictsWithOtherDocuments(this.files, this.options, this.readers, this.signal),
    );
    // A shard has only its own verdicts, and every shard must come to the same findings.
    this.place([...conflicts, ...(others?.conflicts ?? [])], !shard, others?.files);
  }

  private findContradictions(): Promise<Conflict[] | undefined> {
    return this.attempt(this.files, async () => {
      const fileOf = fileFinder(this.files);
      const conflicts = await findConflicts(
        // One symbol stands for different things in different places.
        this.files.flatMap((file) => file.claims.filter(({ sentence }) => !sentence.symbolic)),
        (claim) => fileOf(claim).isSelected(fileOf(claim).rangeOf(claim.sentence.span)),
        this.readers,
        this.signal,
      );
      this.place(conflicts, false);
      return conflicts;
    });
  }

  private place(
    conflicts: readonly Conflict[],
    weighVerdicts: boolean,
    others: readonly FileInReview[] = [],
  ): void {
    for (const file of placeContradictions([...this.files, ...others], conflicts, weighVerdicts))
      this.announce(file);
  }

  private async checkExactly(file: FileInReview): Promise<void> {
    if (!file.isSelected(file.rangeOf({ start: 0, end: file.document.text.length }))) return;
    const exact = await this.pipeline.checkExactly(file.document, this.signal);
    if (!exact) return;
    for (const finding of exactFindings(exact, (span) => file.rangeOf(span)))
      if (file.isSelected(finding.range) && file.isInShard(finding.key)) file.findings.push(finding);
    file.notices.push(...exact.notices);
    for (const [sentence, comparisons] of exact.comparisons) {
      if (file.whyLeftOut(sentence)) continue;
      this.compared.set(sentence, comparisons);
      if (file.outcomes.delete(sentence)) this.total++;
    }
    this.announce(file);
  }

  private async checkCitations(): Promise<void> {
    for (const file of this.files.filter(({ document }) =>
      document.sentences.some(({ citations }) => citations),
    ))
      await this.attempt([file], async () => {
        await checkCitations(file, this.options, this.signal);
        this.announce(file);
      });
  }

  private async checkClaims(): Promise<void> {
    const { priority, exactOnly, rules } = this.options;
    const skipped = exactOnly
      ? 'Only the exact checks were asked for.'
      : rules?.includes('refuted') === false && 'The rule "refuted" is off.';
    const queue: Job[] = [];
    for (const file of this.files) {
      const { document, outcomes } = file;
      for (const sentence of document.sentences.filter((sentence) => !outcomes.has(sentence))) {
        await this.pause();
        const claim = { document, sentence };
        if (this.compared.has(sentence)) queue.push({ file, claim, rank: Number.MIN_SAFE_INTEGER });
        else if (skipped && !(await this.attempt([file], () => this.expectedOf(claim))))
          outcomes.set(sentence, { reports: [], skipped });
        else queue.push({ file, claim, rank: priority?.(document.path, file.rangeOf(sentence.span)) ?? 0 });
      }
    }
    const jobs = queue.sort((a, b) => a.rank - b.rank).values();
    const work = async (): Promise<void> => {
      for (const job of jobs) await this.checkClaim(job);
    };
    await Promise.all(Array.from({ length: CLAIMS_AT_ONCE }, work));
  }

  private async checkClaim({ file, claim }: Job): Promise<void> {
    await this.pause();
    try {
      const pipeline = (!this.compared.has(claim.sentence) && this.sourcesOnly) || this.pipeline;
      const report = await pipeline.check(claim, this.signal);
      file.outcomes.set(claim.sentence, { reports: [report] });
      // A wrong value has its finding already, unless the user's own facts overrule the code.
      const hasFinding = this.compared.get(claim.sentence)?.some(({ agrees }) => !agrees);
      if (report.verdict === 'refuted' && !hasFinding)
        file.findings.push(refutedFinding(claim, report, (span) => file.rangeOf(span)));
      else if (report.verdict === 'supported' && hasFinding) file.withdrawRefutations(claim.sentence);
      if (report.verdict !== 'refuted' || this.sourcesOnly) await this.checkSupport(file, claim, report);
    } catch (error) {
      file.outcomes.set(claim.sentence, { reports: [], error: describeFailure(error) });
    }
    this.done++;
    this.announce(file);
  }

  private async checkSupport(file: FileInReview, claim: Claim, report: Report): Promise<void> {
    if (!report.grounding || report.grounding === 'stated' || this.compared.has(claim.sentence)) return;
    const expected = await this.expectedOf(claim);
    const finding = expected && unsupportedFinding(claim, report, expected, (span) => file.rangeOf(span));
    if (finding) file.findings.push(finding);
  }

  private async expectedOf(claim: Claim): Promise<Expected | undefined> {
    const { evidence, exactOnly, rules } = this.options;
    return exactOnly || rules?.includes('unsupported') === false
      ? undefined
      : evidence?.expectedOf(claim, this.signal);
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
