import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Report } from '../../reasoning/report/report.js';
import { spanOf, type Anchor } from '../anchors.js';
import type { Panel } from '../panel/panel.js';
import { placeOf, type History } from './history.js';

/** Shows reports that were made elsewhere: by a review, by an agent or in a file. Their makers mark the text. */
export class GivenReports implements vscode.Disposable {
  /** Showing a report again leads to the same entry, with whatever was pinned in it since. */
  private readonly ids = new WeakMap<Report, string>();
  private readonly watched = new Map<string, { report: Report; onArgued: (report: Report) => void }>();
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly history: History,
    private readonly panel: Panel,
  ) {
    this.listener = history.onDidChange(() => this.announceChanges());
  }

  async show(
    report: Report,
    place?: vscode.Location,
    nodeId?: string,
    onArgued?: (report: Report) => void,
  ): Promise<void> {
    const known = this.ids.get(report);
    const id = known && this.history.get(known) ? known : await this.add(report, place);
    this.ids.set(report, id);
    if (onArgued) this.watched.set(id, { report: this.history.get(id)?.report ?? report, onArgued });
    this.panel.show(id, { nodeId, focus: true });
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async add(report: Report, place: vscode.Location | undefined): Promise<string> {
    const id = randomUUID();
    const anchor = place && !place.range.isEmpty ? await anchorAt(place) : undefined;
    if (anchor) this.history.anchors.set(id, anchor);
    this.history.add({ id, report, place: anchor && placeOf(anchor), marked: false });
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

async function anchorAt({ uri, range }: vscode.Location): Promise<Anchor> {
  const document = await vscode.workspace.openTextDocument(uri);
  return { document, span: spanOf(document, range), quote: document.getText(range) };
}
