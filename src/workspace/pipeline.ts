import type { Claim } from '../claims/claim.js';
import { contextOf } from '../claims/context.js';
import { withoutConnective } from '../language/reference.js';
import { leansOnContext, standAlone } from '../claims/stand-alone.js';
import type { Report } from '../reasoning/report/report.js';
import type { CheckRequest } from '../reasoning/request.js';
import type { Engine } from './engine/engine.js';
import { Fuses } from './engine/fuses.js';
import type { ReviewMemory } from './memory.js';
import type { ReviewOptions } from '../review/options.js';

export type ReviewEngine = Pick<Engine, 'models' | 'check'>;

/** Takes claims from sentence to report, for one review. */
export class ClaimChecker {
  private readonly fuses = new Fuses();

  constructor(
    private readonly engine: ReviewEngine,
    private readonly options: ReviewOptions,
    private readonly memory: ReviewMemory,
    /** Documents that disagree with a claim as its equals, in a contradiction, and so are no evidence against it. */
    private readonly peers: ReadonlySet<string> = new Set(),
  ) {}

  async check(claim: Claim, signal: AbortSignal): Promise<Report> {
    const request = await this.requestFor(claim, signal);
    const key = JSON.stringify([request, this.options.check]);
    const fuse = this.fuses.for(request);
    const report =
      this.memory.reports.get(key) ??
      (await fuse.guard(() => this.engine.check(request, this.options.check ?? {}, signal)));
    this.memory.reports.set(key, report);
    this.memory.checked.set(claim.sentence.text, true);
    return report;
  }

  private async requestFor(claim: Claim, signal: AbortSignal): Promise<CheckRequest> {
    const { evidence, facts } = this.options;
    // Retrieval reads the surrounding headings itself, so a claim about the project is not worth a model call.
    const wording = claim.aboutProject
      ? withoutConnective(claim.sentence.text)
      : await this.wordingOf(claim, signal);
    const found = await evidence?.evidenceFor(wording, { ...claim, peers: this.peers }, signal);
    return {
      claim: wording,
      evidence: found?.evidence,
      evidenceOnly: claim.aboutProject || found?.evidenceOnly || leansOnContext(wording),
      facts,
    };
  }

  private async wordingOf({ document, sentence }: Claim, signal: AbortSignal): Promise<string> {
    const { language } = this.engine.models;
    const context = contextOf(document, sentence);
    const key = JSON.stringify([sentence.text, context]);
    const write: typeof language.write = (request) =>
      this.fuses.language.guard(() => language.write(request, signal));
    const wording =
      this.memory.wordings.get(key) ??
      (await standAlone(sentence.text, context, { language: { write } }, signal));
    this.memory.wordings.set(key, wording);
    return wording;
  }
}
