import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Range } from '../../core/places.js';
import type { Finding } from '../../review/result.js';
import { pathOfPlace } from '../checks/anchor.js';
import type { Check } from '../checks/check.js';
import { correctionFor } from '../checks/correction.js';
import type { History } from '../checks/history.js';
import { holds, place } from '../follow/basis.js';
import type { EditorTexts } from '../follow/editor-texts.js';
import type { Version } from '../follow/version.js';
import { showFailure } from '../notify.js';
import type { Current } from '../review/results/current.js';
import { isVerdict } from '../review/results/kept.js';
import { Results } from '../review/results/results.js';
import { pathOf } from '../workspace-folder.js';
import type { Annotation, PlacedCheck, PlacedTick } from './annotate.js';
import { Ticks } from './ticks.js';

/** A file's present text, with all the results that hold for it. */
export interface Annotated {
  readonly version: Version;
  /** Missing where it has not been reviewed. */
  readonly current?: Current;
  readonly annotations: readonly Annotation[];
}

/** Names an annotation in a command's arguments, which may be used after the text has moved. */
export interface Reference {
  readonly path: string;
  readonly start: number;
  readonly text: string;
}

export const referenceTo = (path: string, { span, sentence }: Annotation): Reference => ({
  path,
  start: span.start,
  text: sentence.text,
});

/** The results of reviews, of Check Claim and of the writer's own ticks, as all that shows them sees them. */
export class Annotations implements vscode.Disposable {
  readonly results: Results;
  readonly ticks: Ticks;
  private readonly changed = new vscode.EventEmitter<string>();
  /** Gives the path of a file whose annotations may look different. */
  readonly onDidChange = this.changed.event;
  private readonly worked = new Map<string, { basis: unknown[]; annotated: Promise<Annotated> }>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly texts: EditorTexts,
    private readonly history: History,
    ticksFile: string,
  ) {
    const announce = (path: string): void => this.announce(path);
    const warn = (error: unknown): void => showFailure(describeFailure(error));
    this.results = new Results(texts, announce);
    this.ticks = new Ticks(ticksFile, announce);
    this.ticks.load().catch(warn);
    this.listeners = vscode.Disposable.from(
      history.onDidChange(() => {
        const shown = vscode.window.visibleTextEditors.map(({ document }) => pathOf(document.uri));
        this.worked.clear();
        for (const path of new Set(shown)) announce(path);
      }),
      texts.onDidChange((paths) => {
        this.results.noteChanges(paths);
        for (const path of paths) if (!this.results.stageOf(path)) announce(path);
      }),
      texts.onDidMove((move) => Promise.all([this.results.move(move), this.ticks.move(move).catch(warn)])),
    );
  }

  /** Undefined for a file with no result of any kind, which is then not even read. */
  async of(path: string): Promise<Annotated | undefined> {
    if (!this.results.stageOf(path) && this.ticks.in(path).length + this.checksIn(path).length === 0)
      return undefined;
    const current = await this.results.current(path);
    const version = current ? current.version : await this.texts.current(path);
    if (!version) return undefined;
    const basis = [current, version];
    const known = this.worked.get(path);
    if (known?.basis.every((part, at) => part === basis[at])) return known.annotated;
    const annotated = this.annotate(version, current);
    this.worked.set(path, { basis, annotated });
    return annotated;
  }

  /** The nearest with the same words. */
  async find({
    path,
    start,
    text,
  }: Reference): Promise<{ version: Version; annotation: Annotation } | undefined> {
    const annotated = await this.of(path);
    const distance = ({ span }: Annotation): number => Math.abs(span.start - start);
    const [annotation] = (annotated?.annotations ?? [])
      .filter(({ sentence }) => sentence.text === text)
      .sort((a, b) => distance(a) - distance(b));
    return annotated && annotation && { version: annotated.version, annotation };
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private checksIn(path: string): Check[] {
    return this.history.all().filter(({ marked, place }) => marked && place && pathOfPlace(place) === path);
  }

  private announce(path: string): void {
    this.worked.delete(path);
    this.changed.fire(path);
  }

  private async annotate(version: Version, current: Current | undefined): Promise<Annotated> {
    const placedChecks: PlacedCheck[] = [];
    for (const { id, report, checkedAt: at } of this.checksIn(version.path)) {
      const anchor = await this.history.anchorOf(id);
      if (anchor?.version.text !== version.text || !holds(anchor)) continue;
      placedChecks.push({ ...anchor, id, report, at, fix: correctionFor(anchor, report) ?? undefined });
    }
    const placedTicks: PlacedTick[] = [];
    for (const tick of this.ticks.in(version.path)) {
      const placed = await place(tick.basis, version, (path) => this.texts.current(path));
      if (placed && holds(placed)) placedTicks.push({ span: placed.span, tick });
    }
    const { annotate } = await import('./annotate.js');
    return { version, current, annotations: await annotate(version, current, placedChecks, placedTicks) };
  }
}

/** The innermost at an offset, which may be just after the full stop. */
export function annotationAt({ annotations }: Annotated, offset: number): Annotation | undefined {
  return annotations.findLast(({ span }) => span.start <= offset && offset <= span.end);
}

/** The words that a finding's line goes under: for a verdict on the sentence, only those at fault. */
export function markedBy(finding: Finding, annotation: Annotation | undefined): Range {
  return (isVerdict(finding) && annotation?.fault) || finding.range;
}
