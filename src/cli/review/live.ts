import { plainText } from '../../presentation/plain-text.js';
import type { ReviewProgress } from '../../review/options.js';
import { progressDescriber } from '../../review/progress.js';
import type { FileReview, Finding, RatedFinding } from '../../review/result.js';
import { findingsBySentence } from '../../review/standing.js';
import { showStatus } from '../progress.js';

/** A review that ends sooner prints its findings in reading order. */
const PRINT_EVERY_MS = 1000;
const LOG_EVERY_MS = 30_000;

/** Shows a running review's progress, and hands over each finding once nothing can withdraw it. */
export class LiveReview {
  readonly printed = new Set<Finding>();
  private readonly changed = new Map<string, () => FileReview>();
  private readonly describe = progressDescriber();
  private readonly timers = [
    setInterval(() => this.flush(), PRINT_EVERY_MS),
    setInterval(() => this.log(), LOG_EVERY_MS),
  ];
  private status = '';

  /** `print` gets a review that has only the new findings. */
  constructor(private readonly print?: (review: FileReview) => void) {}

  readonly onProgress = (progress: ReviewProgress): void => {
    this.changed.set(progress.path, progress.review);
    this.status = this.describe(progress);
    showStatus(this.status);
  };

  flush(): void {
    const { print, changed, printed } = this;
    if (!print) return;
    for (const current of changed.values()) {
      const review = current();
      const findings = finalFindings(review).filter((finding) => !printed.has(finding));
      if (findings.length === 0) continue;
      showStatus('');
      print({ ...review, findings });
      showStatus(this.status);
      for (const finding of findings) printed.add(finding);
    }
    changed.clear();
  }

  stop(): void {
    this.timers.forEach(clearInterval);
    showStatus('');
  }

  private log(): void {
    if (!process.stderr.isTTY && this.status) console.error(plainText(this.status));
  }
}

/** The last verdicts decide which side of a contradiction is marked, and a known fact may overrule the code. */
function finalFindings(review: FileReview): RatedFinding[] {
  if (review.findings.length === 0) return [];
  const open = new Set(
    [...findingsBySentence(review.sentences, review.findings)].flatMap(
      ([{ reports, skipped, error }, findings]) =>
        reports.length > 0 || skipped || error ? [] : findings.filter(({ rule }) => rule === 'refuted'),
    ),
  );
  return review.findings.filter((finding) => finding.rule !== 'contradiction' && !open.has(finding));
}
