import * as vscode from 'vscode';
import type { DoneState, PanelState } from '../../../webview/protocol.js';
import type { Report } from '../../reasoning/report/report.js';
import type { KnownFact } from '../../reasoning/request.js';
import type { Check } from '../checks/check.js';
import { correctionFor } from '../checks/correction.js';
import type { History } from '../checks/history.js';
import { originLabel } from '../checks/origin.js';
import type { Downloads } from '../downloads.js';
import type { Webview } from './webview.js';

/** What is going on with a check, beyond what the history holds. */
export interface Activity extends Pick<DoneState, 'busy' | 'failure'> {
  /** For a check that has no report. */
  readonly state?: Extract<PanelState, { kind: 'running' | 'error' }>;
  readonly cancel?: () => void;
  readonly retry?: () => void;
}

const SHOWN = 'shownCheck';

/** Decides what the panel shows: one check at a time, while any number may run. */
export class Panel implements vscode.Disposable {
  private readonly activities = new Map<string, Activity>();
  private readonly listeners: vscode.Disposable;
  private facts: readonly KnownFact[] = [];
  private nodeToSelect: string | undefined;
  /** What the page has, so that typing in a document does not send the report again. */
  private sent: { report?: Report; rest?: string } = {};
  shownId: string | undefined;

  constructor(
    private readonly webview: Webview,
    private readonly history: History,
    private readonly downloads: Downloads,
    private readonly memory: vscode.Memento,
  ) {
    this.shownId = memory.get(SHOWN);
    const refresh = (): void => this.refresh();
    this.listeners = vscode.Disposable.from(history.onDidChange(refresh), downloads.onDidChange(refresh));
  }

  get activity(): Activity | undefined {
    return this.shownId === undefined ? undefined : this.activities.get(this.shownId);
  }

  get check(): Check | undefined {
    return this.shownId === undefined ? undefined : this.history.get(this.shownId);
  }

  isShowing(id: string): boolean {
    return this.shownId === id && this.webview.visible;
  }

  show(id: string | undefined, { nodeId, focus = false }: { nodeId?: string; focus?: boolean } = {}): void {
    if (this.shownId && this.shownId !== id && this.activity?.state?.kind === 'error')
      this.forget(this.shownId);
    this.shownId = id;
    this.nodeToSelect = nodeId;
    void this.memory.update(SHOWN, id);
    this.webview.reveal(!focus);
    this.refresh();
    void this.readFacts();
  }

  setActivity(id: string, activity: Activity | undefined): void {
    if (activity) this.activities.set(id, activity);
    else this.activities.delete(id);
    this.refresh();
  }

  setFailure(id: string, failure: Activity['failure']): void {
    this.setActivity(id, { ...this.activities.get(id), failure });
  }

  /** Nothing leads back to a check that failed, once the panel has moved on. */
  forget(id: string): void {
    this.activities.delete(id);
  }

  /** Records a change that the page has drawn already. */
  acceptReport(id: string, report: Report): void {
    this.sent.report = report;
    this.activities.delete(id);
    this.history.setReport(id, report);
  }

  /** For a page that has just loaded. */
  async resend(): Promise<void> {
    await this.history.loaded;
    this.sent = {};
    this.refresh();
    await this.readFacts();
  }

  async readFacts(): Promise<void> {
    const { knownFacts } = await import('../known-facts.js');
    const place = this.check?.place;
    // A faulty facts file is reported by the check or the action that needs it.
    this.facts = await knownFacts(place && vscode.Uri.parse(place.uri)).catch(() => []);
    this.refresh();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private refresh(): void {
    const state = this.state();
    const report = 'report' in state ? state.report : undefined;
    const rest = JSON.stringify({ ...state, report: undefined });
    const sameReport = report === this.sent.report;
    if (!sameReport || rest !== this.sent.rest) {
      if (!this.webview.post({ type: 'state', state, sameReport })) return;
      this.sent = { report, rest };
    }
    if (this.nodeToSelect && this.webview.post({ type: 'select', nodeId: this.nodeToSelect })) {
      this.nodeToSelect = undefined;
    }
  }

  private state(): PanelState {
    const { activity: { state, busy, failure } = {}, check } = this;
    const download = this.downloads.step;
    if (state?.kind === 'running' && download) {
      return { kind: 'downloading', claim: state.claim, stage: download.stage, bytes: download.bytes };
    }
    if (state || !check) return state ?? { kind: 'empty' };

    const anchor = this.history.lastAnchorOf(check.id);
    const kept = check.report.nodes.filter(
      ({ text, pin }) =>
        pin !== undefined && this.facts.some((fact) => fact.text === text && fact.value === pin),
    );
    return {
      kind: 'done',
      checkId: check.id,
      report: check.report,
      origin: originLabel(check, this.history),
      canApplyCorrection: anchor !== undefined && correctionFor(anchor, check.report) !== null,
      keptFacts: kept.map(({ id }) => id),
      busy: busy && (download?.summary ?? busy),
      failure,
    };
  }
}
