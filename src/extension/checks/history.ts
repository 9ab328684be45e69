import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { holds } from '../follow/basis.js';
import { openCopyOf, type EditorTexts } from '../follow/editor-texts.js';
import { isAtOrUnder, movedPath, type Move } from '../follow/texts.js';
import type { Origin } from '../host.js';
import { inert } from '../notify.js';
import { uriOf } from '../workspace-folder.js';
import { anchorOf, isSamePlace, pathOfPlace, placeOf, type Anchor } from './anchor.js';
import type { Check } from './check.js';
import { HistoryFiles } from './history-files.js';
import { withRelativeSources } from './sources.js';

/** Beyond this the oldest checks go, except those that hold a pin. */
const MAX_CHECKS = 100;

/** The workspace's past checks, and where the text of each stands now. */
export class History implements vscode.Disposable {
  readonly loaded: Promise<void>;
  private readonly checks = new Map<string, Check>();
  /** By check id, as last looked up. Null where the text was not there. */
  private readonly anchors = new Map<string, Anchor | null>();
  /** Checks whose text has moved since their file was written. */
  private readonly shifted = new Set<string>();
  private readonly files: HistoryFiles;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly listeners: vscode.Disposable;
  readonly onDidChange = this.changed.event;

  constructor(
    folder: string,
    private readonly texts: EditorTexts,
    log: vscode.LogOutputChannel,
  ) {
    this.files = new HistoryFiles(folder);
    this.listeners = vscode.Disposable.from(
      texts.onDidChange((paths) => this.follow(paths)),
      texts.onDidMove((move) => this.move(move)),
      vscode.workspace.onDidSaveTextDocument(() => this.saveShifted()),
    );
    this.loaded = this.files.readAll().then(({ checks, unreadable }) => {
      for (const file of unreadable)
        log.warn(`${file} is damaged or from a newer Maieutic, and was left out.`);
      for (const check of checks) this.checks.set(check.id, check);
      this.changed.fire();
    });
  }

  get(id: string): Check | undefined {
    return this.checks.get(id);
  }

  /** The latest first. */
  all(): Check[] {
    return [...this.checks.values()].sort((a, b) => b.checkedAt - a.checkedAt);
  }

  /** Text shows one verdict, the latest. An earlier check of the very same text is kept only for its pins. */
  add(check: Omit<Check, 'version' | 'checkedAt'>): void {
    for (const old of check.marked ? this.all() : []) {
      if (!old.marked || !isSamePlace(old.place, check.place)) continue;
      if (hasPins(old)) this.unmark(old.id);
      else this.remove(old.id);
    }
    const report = withRelativeSources(check.report, check.place);
    this.save({ ...check, report, version: 1, checkedAt: Date.now() });
    for (const old of this.all().slice(MAX_CHECKS)) if (!hasPins(old)) this.remove(old.id);
    void this.anchorOf(check.id);
  }

  setReport(id: string, report: Report): void {
    const check = this.get(id);
    if (check) this.save({ ...check, report });
  }

  unmark(id: string): void {
    const check = this.get(id);
    if (check?.marked) this.save({ ...check, marked: false });
  }

  remove(id: string): void {
    this.checks.delete(id);
    this.anchors.delete(id);
    this.files.remove(id).catch(warnUnsaved);
    this.changed.fire();
  }

  /** Where the check's text stands now. Undefined if it is no longer there. */
  async anchorOf(id: string): Promise<Anchor | undefined> {
    const place = this.get(id)?.place;
    if (!place) return undefined;
    const anchor = await anchorOf(place, this.texts);
    const check = this.get(id);
    if (check?.place?.uri !== place.uri) return undefined;
    const [before, wasOutdated] = [this.anchors.get(id), this.isOutdated(id)];
    this.anchors.set(id, anchor ?? null);
    // It learns of its present neighbours, which tell it from a copy and show where it stood once it is edited.
    if (anchor && anchor.version !== before?.version) {
      this.checks.set(id, { ...check, place: placeOf(anchor.version, anchor.span, place.basis) });
      if (anchor.span.start !== place.start || !place.basis) this.shifted.add(id);
    }
    const hasMoved = this.get(id)?.place?.line !== place.line;
    if (before === undefined || hasMoved || wasOutdated !== this.isOutdated(id)) this.changed.fire();
    return anchor;
  }

  /** For what cannot wait. It may be a moment behind the text. */
  lastAnchorOf(id: string): Anchor | undefined {
    return this.anchors.get(id) ?? undefined;
  }

  /** Whether the check's text, or something that it rested on, is known to have changed. */
  isOutdated(id: string): boolean {
    const anchor = this.anchors.get(id);
    return anchor === null || (anchor !== undefined && !holds(anchor));
  }

  /** The check's text, or else what has taken its place. */
  async originOf(id: string): Promise<Origin | undefined> {
    const [anchor, place] = [await this.anchorOf(id), this.get(id)?.place];
    if (anchor || !place) return anchor;
    const version = await this.texts.current(pathOfPlace(place));
    const span = place.basis
      ? version?.successorOf(place.basis.tie)
      : version?.positions.lineSpan(place.line);
    return version && span && { version, span };
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private save(check: Check): void {
    this.checks.set(check.id, check);
    this.shifted.delete(check.id);
    this.files.write(check).catch(warnUnsaved);
    this.changed.fire();
  }

  private saveShifted(): void {
    for (const check of this.all()) if (this.shifted.has(check.id)) this.save(check);
  }

  private follow(changed: readonly string[]): void {
    for (const { id, place } of this.checks.values()) {
      if (!place) continue;
      const own = pathOfPlace(place);
      const read = [own, ...(place.basis?.grounds.flatMap(({ path }) => path ?? []) ?? [])];
      const isAffected = read.some((path) => changed.some((top) => isAtOrUnder(top, path)));
      if (isAffected && (this.anchors.has(id) || openCopyOf(own))) void this.anchorOf(id);
    }
  }

  private move(move: Move): void {
    for (const { place, ...check } of this.all()) {
      if (!place || !isAtOrUnder(move.from, pathOfPlace(place))) continue;
      const uri = uriOf(movedPath(pathOfPlace(place), move)).toString();
      this.save({ ...check, place: { ...place, uri } });
    }
  }
}

function hasPins({ report }: Check): boolean {
  return report.nodes.some(({ pin }) => pin !== undefined);
}

function warnUnsaved(error: unknown): void {
  const message = `This change to the history will be lost when the window closes. ${describeFailure(error).message}`;
  void vscode.window.showWarningMessage(inert(message));
}
