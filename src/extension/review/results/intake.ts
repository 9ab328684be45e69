import { createPause } from '../../../core/pace.js';
import type { Range } from '../../../core/places.js';
import type { FileReview, RatedFinding, SentenceReview } from '../../../review/result.js';
import { basisOf, resultOf, type Outset } from '../../follow/rest-on.js';
import type { Version } from '../../follow/version.js';
import type { Entries, FindingEntry, SentenceEntry } from './entries.js';

/** Ties the results of one review of one text to what they rest on, as they come. */
export class Intake {
  private readonly taken = new Map<number, SentenceEntry | undefined>();

  constructor(
    readonly version: Version,
    readonly outset: Outset,
  ) {}

  async entriesOf({ sentences, findings }: FileReview): Promise<Entries> {
    const pause = createPause();
    const entries = { sentences: [] as SentenceEntry[], findings: [] as FindingEntry[] };
    for (const [index, outcome] of sentences.entries()) {
      await pause();
      const isWaiting = !outcome.reports[0] && !outcome.error && !outcome.skipped;
      if (isWaiting || this.version.document.sentences[index]?.ignored) continue;
      // A sentence that was skipped may yet be compared with the code.
      if (!this.taken.has(index) || (this.taken.get(index)?.outcome.skipped && !outcome.skipped))
        this.taken.set(index, await this.sentenceEntry(outcome));
      const entry = this.taken.get(index);
      if (entry) entries.sentences.push(entry);
    }
    const claims = new Map(
      sentences.map(({ range, text, reports }) => [startOf(range), reports[0]?.claim ?? text]),
    );
    for (const finding of findings) {
      await pause();
      const entry = await this.findingEntry(finding, claims.get(startOf(finding.range)));
      if (entry) entries.findings.push(entry);
    }
    return entries;
  }

  private async sentenceEntry(outcome: SentenceReview): Promise<SentenceEntry | undefined> {
    const [span, [report]] = [this.version.positions.spanOf(outcome.range), outcome.reports];
    const basis = await basisOf(report ? resultOf(span, report) : { span }, this.version, this.outset);
    return basis && { basis, outcome, at: this.outset.startedAt };
  }

  private async findingEntry(finding: RatedFinding, wording?: string): Promise<FindingEntry | undefined> {
    const { version, outset } = this;
    const { rule, range, related, fix } = finding;
    const cited = related.map(({ quote, ...source }, index) => ({ id: `${index}`, source, quote }));
    // A dead link is dead whatever its sentence is about.
    const claim = rule === 'stale-reference' || rule === 'bad-citation' ? undefined : wording;
    const basis = await basisOf({ span: version.positions.spanOf(range), claim, cited }, version, outset);
    const tie = fix && version.tie(version.positions.spanOf(fix.range));
    return basis && { basis, finding, fix: tie, at: outset.startedAt };
  }
}

const startOf = ({ start }: Range): number => start.line * 2 ** 28 + start.character;
