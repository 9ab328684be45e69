import * as vscode from 'vscode';
import { exactFindings } from '../../review/findings/exact.js';
import type { FileReview } from '../../review/result.js';
import { Turns } from '../../system/turns.js';
import { isAtOrUnder } from '../follow/texts.js';
import type { Host } from '../host.js';
import { fileOf, pathOf, uriOf } from '../workspace-folder.js';
import { onDidUpdateEvidence, projectOf } from './projects.js';
import type { Results } from './results/results.js';
import { onDisk } from './run.js';

/** Has a reviewed file looked at again when the project around it changes. */
export class Rechecks implements vscode.Disposable {
  /** Every file that a reviewed one has ever cited: a line that is commented out may come back. */
  private readonly cited = new Map<string, Set<string>>();
  private readonly changed = new Set<string>();
  private readonly turns = new Turns();
  private readonly disposal = new AbortController();
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly host: Host,
    private readonly results: Results,
    private readonly review: (uri: vscode.Uri) => void,
  ) {
    this.listener = vscode.Disposable.from(
      onDidUpdateEvidence((paths) => this.note(paths)),
      host.texts.onDidMove(({ from, to }) => {
        if (this.cited.has(from)) this.cited.set(to, this.cited.get(from)!);
      }),
    );
  }

  /** Takes up the results of a review that has ended. */
  watch(reviews: readonly FileReview[], startedAt: number): void {
    for (const review of reviews) {
      const cited = new Set([...(this.cited.get(review.path) ?? []), ...citedBy(review)]);
      cited.delete(pathOf(fileOf(uriOf(review.path))));
      this.cited.set(review.path, cited);
      this.note([...cited].filter((path) => this.host.texts.changedSince(path, startedAt)));
    }
  }

  clear(): void {
    this.cited.clear();
  }

  dispose(): void {
    this.disposal.abort();
    this.listener.dispose();
  }

  private note(paths: readonly string[]): void {
    for (const path of paths) this.changed.add(path);
    void this.turns.take(async () => {
      const changed = [...this.changed];
      this.changed.clear();
      for (const path of changed.length > 0 ? this.results.paths : [])
        await this.recheck(path, changed).catch((error) => this.host.log.warn(`${path}: ${error}`));
    });
  }

  private async recheck(path: string, changed: readonly string[]): Promise<void> {
    const { results, host } = this;
    const isCited = [...(this.cited.get(path) ?? [])].some((file) =>
      changed.some((top) => isAtOrUnder(top, file)),
    );
    const [lacksName, lacksSource, lacksEntry] = (
      ['stale-reference', 'unsupported', 'bad-citation'] as const
    ).map((rule) => results.hasFinding(path, rule));
    if (!isCited && !lacksName && !lacksSource && !lacksEntry) return;
    const [version, open] = [await host.texts.current(path), await projectOf(host, uriOf(path))];
    if (!version) return;
    if (open && lacksName) {
      const exact = await onDisk(open.evidence).checkExactly(version.document, this.disposal.signal);
      const findings = exactFindings(exact, (span) => version.positions.rangeOf(span));
      await results.confirmMissing(path, new Set(findings.map(({ key }) => key)));
    }
    const mayFill = (file: string): boolean =>
      file !== path &&
      !!(
        (lacksSource && open?.project.sources.some((source) => isAtOrUnder(source, file))) ||
        (lacksEntry && file.endsWith('.bib'))
      );
    if (results.stageOf(path) === 'finished' && (isCited || changed.some(mayFill))) this.review(uriOf(path));
  }
}

/** Not the other side of a contradiction, which is being written too. */
function citedBy({ findings, sentences }: FileReview): string[] {
  return [
    ...findings.flatMap(({ rule, related }) => (rule === 'contradiction' ? [] : related)),
    ...sentences.flatMap(({ reports }) =>
      reports.flatMap(({ nodes }) => nodes.flatMap(({ source }) => source ?? [])),
    ),
  ].map(({ path }) => path);
}
