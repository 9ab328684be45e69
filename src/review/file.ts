import type { Claim } from '../claims/claim.js';
import { whyNoClaim } from '../claims/triage.js';
import type { Span, Range } from '../core/places.js';
import type { ProseDocument, Sentence } from '../documents/document.js';
import { Positions } from '../core/positions.js';
import { inReadingOrder, type FileReview, type Finding, type SentenceReview } from './result.js';
import { isWanted, rate } from './findings/severity.js';
import { isInShard } from './shard.js';
import type { Failure } from '../core/errors.js';
import type { ReviewOptions } from './options.js';

type Outcome = Omit<SentenceReview, 'text' | 'range'>;

/** One document on its way through a review. */
export class FileInReview {
  /** Every claim, whether or not this run checks it. */
  readonly claims: Claim[] = [];
  readonly outcomes = new Map<Sentence, Outcome>();
  findings: Finding[] = [];
  readonly contradictions: Finding[] = [];
  /** Besides the document's own. */
  readonly notices: string[] = [];
  error: Failure | undefined;
  private readonly positions: Positions;
  /** Each sentence before it has an outcome. A review is taken often, and most of a long one is still like this. */
  private readonly unchecked = new Map<Sentence, SentenceReview>();

  private constructor(
    readonly document: ProseDocument,
    private readonly options: ReviewOptions,
  ) {
    this.positions = new Positions(document.text);
  }

  /** Finds the claims, and gives every sentence that will not be checked its reason. */
  static async open(
    document: ProseDocument,
    options: ReviewOptions,
    pause: () => Promise<void>,
  ): Promise<FileInReview> {
    const file = new FileInReview(document, options);
    for (const sentence of document.sentences) {
      await pause();
      file.unchecked.set(sentence, { text: sentence.text, range: file.rangeOf(sentence.span), reports: [] });
      // Telling claims apart takes the tagger, which would cost more than all the exact checks.
      const noClaim = options.exactOnly && !sentence.ignored ? null : whyNoClaim(sentence);
      if (!noClaim) file.claims.push({ document, sentence });
      const skipped = noClaim ?? file.whyLeftOut(sentence);
      if (skipped) file.outcomes.set(sentence, { reports: [], skipped });
    }
    return file;
  }

  get waiting(): Claim[] {
    return this.claims.filter(({ sentence }) => !this.outcomes.has(sentence));
  }

  rangeOf(span: Span): Range {
    return this.positions.rangeOf(span);
  }

  isSelected(range: Range): boolean {
    return this.options.selected?.(this.document.path, range) ?? true;
  }

  isInShard(content: string): boolean {
    return isInShard(content, this.options.shard);
  }

  isDismissed(key: string): boolean {
    return this.options.dismissed?.has(key) ?? false;
  }

  withdrawRefutations({ span }: Sentence): void {
    const { start, end } = span;
    this.findings = this.findings.filter(({ rule, range }) => {
      const at = this.positions.offsetAt(range.start);
      return rule !== 'refuted' || at < start || at >= end;
    });
  }

  review(): FileReview {
    const { path, notices } = this.document;
    const found = [...this.findings, ...this.contradictions].filter((finding) =>
      isWanted(finding, this.options),
    );
    const findings = found.filter(({ key }) => !this.isDismissed(key));
    return {
      path,
      notices: [...notices, ...this.notices],
      sentences: Array.from(this.unchecked, ([sentence, unchecked]) =>
        this.outcomes.has(sentence) ? { ...unchecked, ...this.outcomes.get(sentence) } : unchecked,
      ),
      findings: findings.map((finding) => rate(finding, this.options)).sort(inReadingOrder),
      ...(findings.length < found.length && { dismissed: found.length - findings.length }),
      ...(this.error && { error: this.error }),
    };
  }

  whyLeftOut({ text, span }: Sentence): string | null {
    if (!this.isSelected(this.rangeOf(span))) return 'It is outside the lines under review.';
    return this.isInShard(text) ? null : 'It belongs to another shard.';
  }
}
