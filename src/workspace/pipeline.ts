import { reportedIn } from '../claims/attribution.js';
import type { Claim } from '../claims/claim.js';
import { cleanClaim } from '../claims/clean.js';
import { contextOf } from '../claims/context.js';
import { standAlone } from '../claims/stand-alone.js';
import { triage, type Triage } from '../claims/triage.js';
import type { ExactComparison, ExactResult } from '../code/exact.js';
import type { LanguageModel } from '../core/ports.js';
import type { ProseDocument } from '../documents/document.js';
import { lookupQuery } from '../evidence/encyclopedia/query.js';
import type { Evidence } from '../evidence/passage.js';
import { givenEvidence } from '../evidence/sources/given.js';
import { withoutConnective } from '../language/reference.js';
import type { Report } from '../reasoning/report/report.js';
import type { CheckOptions, CheckRequest, GivenTree, KnownFact } from '../reasoning/request.js';
import { CircuitBreaker } from './engine/circuit-breaker.js';
import type { Engine } from './engine/engine.js';
import { isRestingOn } from './evidence/citations/expected.js';
import type { Cited } from './evidence/citations/work.js';
import type { Lookup } from './lookup/lookup.js';
import { ReviewMemory } from './memory.js';

/** A claim that stands in no document, with what a batch row or an agent may give along. */
export interface GivenClaim {
  readonly text: string;
  /** With these, even none, no language model is asked. */
  readonly passages?: readonly string[];
  readonly tree?: GivenTree;
}

/** What the pipeline needs of a project and its sources. */
export interface Sources {
  checkExactly(document: ProseDocument, signal: AbortSignal): Promise<ExactResult>;
  /** The exact comparisons for a claim that stands in no document. */
  compare(claim: string, signal: AbortSignal): Promise<readonly ExactComparison[]>;
  search(claim: string, origin: Claim | undefined, signal: AbortSignal): Promise<Evidence[]>;
  /** What came of looking for each work that a sentence cites. */
  citedBy(claim: Claim, signal: AbortSignal, isOffline?: boolean): Promise<Cited[]>;
  /** Whether an identifier is one that the project's code has. */
  hasName(name: string): boolean;
}

export interface PipelineOptions {
  readonly check?: CheckOptions;
  readonly facts?: readonly KnownFact[];
  readonly evidence?: Sources;
  /** Asked about general claims only, so nothing private or about the project reaches it. */
  readonly lookup?: Lookup;
  /** Hears of each general claim that stays unclear with no lookup set. */
  readonly onLookupMissed?: () => void;
  /** Only the comparisons that need no model. */
  readonly exactOnly?: boolean;
  /** What the sources leave open stays open. */
  readonly evidenceOnly?: boolean;
  /** Pass the same one to each run on one engine, and only what changed is checked again. */
  readonly memory?: ReviewMemory;
}

export type PipelineEngine = Pick<Engine, 'models' | 'check'>;

/** Takes claims from text to report, for one run. Every host goes through it, and so gives the same answer. */
export class Pipeline {
  private readonly memory: ReviewMemory;
  private readonly exact = new WeakMap<ProseDocument, Promise<ExactResult>>();
  /** A claim that needs no language model outlives that model's failure. */
  private readonly breakers = {
    language: new CircuitBreaker(),
    verifier: new CircuitBreaker(),
    lookup: new CircuitBreaker(),
  };

  constructor(
    private readonly engine: PipelineEngine,
    private readonly options: PipelineOptions,
  ) {
    this.memory = options.memory ?? new ReviewMemory();
  }

  /** A failure rejects; it is never a verdict. */
  async check(subject: Claim | GivenClaim, signal: AbortSignal): Promise<Report> {
    const local = await ('sentence' in subject
      ? this.inDocument(subject, signal)
      : this.alone(subject, signal));
    const isGeneral =
      local.triage?.kind === 'general' && !local.evidence?.some(({ kind }) => kind === 'given');
    const request = isGeneral ? await this.lookUp(local, subject, signal) : local;
    const check = (): Promise<Report> => this.engine.check(request, this.options.check ?? {}, signal);
    if (this.options.exactOnly) return check();
    const guarded = (): Promise<Report> => this.breakers[isGeneral ? 'language' : 'verifier'].guard(check);
    const report = await ('sentence' in subject
      ? this.memory.reportFor(subject.sentence.text, request, this.options.check, guarded)
      : guarded());
    if (isGeneral && report.verdict === 'unclear' && !this.options.lookup) this.options.onLookupMissed?.();
    return report;
  }

  /** Once for each document, however many of its sentences are checked. Undefined where there is no project. */
  checkExactly(document: ProseDocument, signal: AbortSignal): Promise<ExactResult> | undefined {
    const result = this.exact.get(document) ?? this.options.evidence?.checkExactly(document, signal);
    if (result) this.exact.set(document, result);
    return result;
  }

  private async inDocument(claim: Claim, signal: AbortSignal): Promise<CheckRequest> {
    const { document, sentence } = claim;
    const comparisons = firmAmong((await this.checkExactly(document, signal))?.comparisons.get(sentence));
    if (comparisons.length > 0) return this.request(sentence.text, COMPARED, comparisons, claim, signal);
    if (this.options.exactOnly) return { claim: sentence.text, triage: COMPARED };
    const written = withoutConnective(sentence.text);
    const cited = sentence.citations && (await this.options.evidence?.citedBy(claim, signal));
    // A work does not say that it says something.
    const reported = cited?.some(({ work }) => work) && reportedIn(written);
    if (reported) return this.request(reported, REPORTED, [], claim, signal);
    const asWritten = this.triage(written, claim);
    // The search reads the surrounding headings itself, so a claim about the project is not worth a model call.
    const wording = asWritten.kind === 'project' ? written : await this.standAlone(claim, signal);
    const found = wording === written ? asWritten : this.triage(wording, claim);
    // That a model or an encyclopedia agrees would hide that the cited work does not say it.
    const isCited =
      found.kind === 'general' && cited && isRestingOn(cited.filter(({ work }) => work?.isWhole));
    return this.request(wording, isCited ? EVIDENCE_ONLY : found, [], claim, signal);
  }

  private async alone({ text, passages, tree }: GivenClaim, signal: AbortSignal): Promise<CheckRequest> {
    const claim = cleanClaim(text);
    if (tree) return { claim, tree, facts: this.options.facts };
    const comparisons = firmAmong(await this.options.evidence?.compare(claim, signal));
    // The comparisons speak of the sentence without its marks, as it would stand in a document.
    const request = await (comparisons.length > 0
      ? this.request(claim.replaceAll('`', ''), COMPARED, comparisons, undefined, signal)
      : this.request(claim, this.triage(claim), [], undefined, signal));
    return passages
      ? { ...request, evidence: [await givenEvidence(passages), ...(request.evidence ?? [])] }
      : request;
  }

  private async request(
    claim: string,
    triage: Triage,
    comparisons: readonly ExactComparison[],
    origin: Claim | undefined,
    signal: AbortSignal,
  ): Promise<CheckRequest> {
    const { evidence: sources, facts, exactOnly } = this.options;
    if (exactOnly) return { claim, triage: COMPARED, comparisons };
    const evidence = triage.kind === 'unverifiable' ? [] : await sources?.search(claim, origin, signal);
    return { claim, triage, comparisons, evidence, facts };
  }

  private async lookUp(
    request: CheckRequest,
    subject: Claim | GivenClaim,
    signal: AbortSignal,
  ): Promise<CheckRequest> {
    const { lookup } = this.options;
    if (!lookup) return request;
    const query = lookupQuery(request.claim, 'sentence' in subject ? subject : undefined);
    const lookUp = (claim: string, signal: AbortSignal): Promise<Evidence[]> =>
      this.breakers.lookup.guard(() => lookup.search({ ...query, claim }, signal));
    const found = await lookUp(request.claim, signal);
    return { ...request, evidence: [...(request.evidence ?? []), ...found], lookUp };
  }

  private triage(wording: string, place?: Claim): Triage {
    const found = triage(wording, place, (name) => this.options.evidence?.hasName(name) ?? false);
    return found.kind === 'general' && this.options.evidenceOnly ? EVIDENCE_ONLY : found;
  }

  private async standAlone({ document, sentence }: Claim, signal: AbortSignal): Promise<string> {
    const write: LanguageModel['write'] = (request) =>
      this.memory.replyTo(request, () =>
        this.breakers.language.guard(() => this.engine.models.language.write(request, signal)),
      );
    return standAlone(sentence.text, contextOf(document, sentence), { language: { write } }, signal);
  }
}

const COMPARED: Triage = { kind: 'project', reason: 'The code settles only part of this.' };
const REPORTED: Triage = { kind: 'needs-evidence', reason: 'Only the cited work can tell what it reports.' };
const EVIDENCE_ONLY: Triage = { kind: 'needs-evidence', reason: 'The sources do not settle this.' };

/** A review gives the sources' notices once; a single report has to carry them. */
export function withNotices(report: Report, notices: readonly string[] = []): Report {
  return { ...report, notices: [...new Set([...notices, ...report.notices])] };
}

/** A guess is a warning, and decides no verdict. Beside one, the values that agree would speak for too much. */
function firmAmong(comparisons: readonly ExactComparison[] = []): readonly ExactComparison[] {
  const hasGuess = comparisons.some(({ isGuess }) => isGuess);
  return comparisons.filter(({ agrees, isGuess }) => !isGuess && !(hasGuess && agrees));
}
