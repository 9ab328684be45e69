import type { Rule } from '../../../core/rules.js';
import type { Report } from '../../../reasoning/report/report.js';
import type { FileReview } from '../../../review/result.js';
import { Turns } from '../../../system/turns.js';
import type { VersionOf } from '../../follow/basis.js';
import { isAtOrUnder, movedPath, type Move, type Texts } from '../../follow/texts.js';
import type { Version } from '../../follow/version.js';
import { currentOf, type Current, type Reactions } from './current.js';
import { heldFindings, type FindingEntry } from './entries.js';
import type { Intake } from './intake.js';
import { UNREAD, withReview, type Kept, type Stage } from './kept.js';

/** The versions that something was worked out from, by path. */
type Seen = Map<string, Version | undefined>;

/** The results of reviews. An edit changes none of them: `current` works out which hold. */
export class Results {
  private readonly files = new Map<string, Kept>();
  private readonly worked = new WeakMap<Kept, { seen: Seen; current: Promise<Current | undefined> }>();
  private readonly dismissedAt = new Map<string, number>();
  private readonly argued = new WeakMap<Report, Report>();
  /** So that a late result never undoes Clear. */
  private readonly turns = new Turns();
  private readonly reactions: Reactions = {
    latest: (report) => this.argued.get(report) ?? report,
    isDismissed: ({ finding, at }) => (this.dismissedAt.get(finding.key) ?? -Infinity) > at,
  };

  /** `onChange` hears of each file whose results may look different. */
  constructor(
    private readonly texts: Texts,
    private readonly onChange: (path: string) => void,
  ) {}

  get paths(): string[] {
    return [...this.files.keys()];
  }

  stageOf(path: string): Stage | undefined {
    return this.files.get(path)?.stage;
  }

  /** Whether or not the finding holds now. */
  hasFinding(path: string, rule: Rule): boolean {
    return this.files.get(path)?.findings.some(({ finding }) => finding.rule === rule) ?? false;
  }

  /** Undefined for a file that has no review, or is gone. */
  async current(path: string): Promise<Current | undefined> {
    const kept = this.files.get(path);
    if (!kept) return undefined;
    const earlier = this.worked.get(kept);
    if (earlier && (await earlier.current, await this.areCurrent(earlier.seen))) return earlier.current;
    if (this.worked.get(kept) !== earlier) return this.current(path);
    const seen: Seen = new Map();
    const versionOf: VersionOf = async (wanted) => {
      if (!seen.has(wanted)) seen.set(wanted, await this.texts.current(wanted));
      return seen.get(wanted);
    };
    const current = currentOf(path, kept, versionOf, this.reactions);
    this.worked.set(kept, { seen, current });
    return current;
  }

  accept(intake: Intake, review: FileReview, stage: Stage): Promise<void> {
    const { path } = intake.version;
    return this.turns.take(async () =>
      this.set(path, await withReview(this.files.get(path) ?? UNREAD, intake, review, stage)),
    );
  }

  /** For a file that was left out, or could not be read. */
  acceptUnread({ path, notices, error }: FileReview): Promise<void> {
    return this.turns.take(async () => this.set(path, { ...UNREAD, notices, error }));
  }

  /** Tells `onChange` of the files whose results lie in, or rest on, any of these files and folders. */
  noteChanges(changed: readonly string[]): void {
    for (const [path, kept] of this.files) {
      const read = [path, ...(this.worked.get(kept)?.seen.keys() ?? [])];
      if (read.some((file) => changed.some((top) => isAtOrUnder(top, file)))) this.onChange(path);
    }
  }

  /** No passage shows that a thing is missing, so such a finding holds only while the exact checks still make it. */
  confirmMissing(path: string, keys: ReadonlySet<string>): Promise<void> {
    return this.revise([path], ({ findings }) => {
      const stale = findings.flatMap(({ finding }) =>
        finding.rule === 'stale-reference' ? finding.key : [],
      );
      return { lapsed: new Set(stale.filter((key) => !keys.has(key))) };
    });
  }

  /** A review shows each contradiction with its files in those files, so the other side gives up its own finding. */
  yieldContradictions(reviewed: ReadonlySet<string>): Promise<void> {
    const versionOf: VersionOf = (path) => this.texts.current(path);
    const others = this.paths.filter((path) => !reviewed.has(path) && this.hasFinding(path, 'contradiction'));
    return this.revise(others, async ({ findings }, path) => {
      const version = await versionOf(path);
      const yielded = (version ? await heldFindings(findings, version, versionOf) : [])
        .filter(({ finding }) => finding.rule === 'contradiction')
        .filter(({ finding }) => finding.related.every((other) => reviewed.has(other.path)));
      return { findings: findings.filter((entry) => !yielded.some((held) => held.entry === entry)) };
    });
  }

  /** It also covers what a review that is still running will find. */
  dismiss(key: string): Promise<void> {
    this.dismissedAt.set(key, Date.now());
    const holders = this.paths.filter((path) =>
      this.files.get(path)!.findings.some(({ finding }) => finding.key === key),
    );
    return this.revise(holders);
  }

  /** From now on the sentence has the report as the user left it in the panel. */
  argue(path: string, original: Report, argued: Report): Promise<void> {
    this.argued.set(original, argued);
    return this.revise([path]);
  }

  /** A result whose source has moved is not carried over, as its own words name the old place. */
  move(move: Move): Promise<void> {
    const follow = (entry: FindingEntry): FindingEntry => {
      if (entry.finding.rule !== 'contradiction') return entry;
      const grounds = entry.basis.grounds.map(({ path, ...ground }) => ({
        ...ground,
        path: path && movedPath(path, move),
      }));
      return { ...entry, basis: { ...entry.basis, grounds } };
    };
    return this.turns.take(async () => {
      for (const path of this.paths) {
        const kept = this.files.get(path)!;
        this.delete(path);
        this.set(movedPath(path, move), { ...kept, findings: kept.findings.map(follow) });
      }
    });
  }

  /** Of one file, or of all. */
  clear(only?: string): Promise<void> {
    return this.turns.take(async () => {
      for (const path of only === undefined ? this.paths : [only]) this.delete(path);
    });
  }

  private set(path: string, kept: Kept): void {
    this.files.set(path, kept);
    this.onChange(path);
  }

  private delete(path: string): void {
    if (this.files.delete(path)) this.onChange(path);
  }

  private revise(
    paths: readonly string[],
    change?: (kept: Kept, path: string) => Partial<Kept> | Promise<Partial<Kept>>,
  ): Promise<void> {
    return this.turns.take(async () => {
      for (const path of paths) {
        const kept = this.files.get(path);
        if (kept) this.set(path, { ...kept, ...(await change?.(kept, path)) });
      }
    });
  }

  private async areCurrent(seen: Seen): Promise<boolean> {
    for (const [path, version] of seen) if ((await this.texts.current(path)) !== version) return false;
    return true;
  }
}
