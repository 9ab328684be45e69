import { randomUUID } from 'node:crypto';
import type * as vscode from 'vscode';
import type { Report } from '../../reasoning/report/report.js';
import type { Texts } from '../follow/texts.js';
import type { Origin } from '../host.js';
import type { Panel } from '../panel/panel.js';
import { restingPlaceOf } from './anchor.js';
import type { History } from './history.js';

/** Shows reports that were made elsewhere: by a review, by an agent or in a file. Their makers mark the text. */
export class GivenReports implements vscode.Disposable {
  /** Showing a report again leads to the same entry, with whatever was pinned in it since. */
  private readonly ids = new WeakMap<Report, string>();
  private readonly watched = new Map<string, { report: Report; onArgued: (report: Report) => void }>();
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly history: History,
    private readonly panel: Panel,
    private readonly texts: Texts,
  ) {
    this.listener = history.onDidChange(() => this.announceChanges());
  }

  async show(
    report: Report,
    origin?: Origin,
    nodeId?: string,
    onArgued?: (report: Report) => void,
  ): Promise<void> {
    const known = this.ids.get(report);
    const id = known && this.history.get(known) ? known : await this.add(report, origin);
    this.ids.set(report, id);
    if (onArgued) this.watched.set(id, { report: this.history.get(id)?.report ?? report, onArgued });
    this.panel.show(id, { nodeId, focus: true });
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async add(report: Report, origin: Origin | undefined): Promise<string> {
    const id = randomUUID();
    const outset = { texts: this.texts, startedAt: Date.now() };
    // Its sources may have moved since it was made, so only its own text is followed.
    const place =
      origin && (await restingPlaceOf(origin.version, origin.span, { ...report, nodes: [] }, outset));
    this.history.add({ id, report, place, marked: false });
    return id;
  }

  private announceChanges(): void {
    for (const [id, watch] of this.watched) {
      const report = this.history.get(id)?.report;
      if (!report) this.watched.delete(id);
      if (!report || report === watch.report) continue;
      watch.report = report;
      this.ids.set(report, id);
      watch.onArgued(report);
    }
  }
}
