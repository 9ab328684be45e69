import * as vscode from 'vscode';
import { addTo } from '../../core/multimap.js';
import { createPause } from '../../core/pace.js';
import { heldBy } from '../../presentation/wording.js';
import { editorRange } from '../ranges.js';
import { pathOf } from '../workspace-folder.js';
import type { Annotation } from './annotate.js';
import type { Annotations } from './annotations.js';
import { lookOf, type Look } from './looks.js';
import { Redraws } from './redraw.js';

/** Shows each annotation on its text: a sign after it, and a line under what needs attention. */
export class Marks implements vscode.Disposable {
  /** By their options, as JSON. */
  private readonly types = new Map<string, vscode.TextEditorDecorationType>();
  private readonly redraws = new Redraws((path) => this.draw(path));
  private readonly listeners: vscode.Disposable;
  private clearedAt = -Infinity;

  constructor(private readonly annotations: Annotations) {
    this.listeners = vscode.Disposable.from(
      annotations.onDidChange((path) => editorsOf(path).length > 0 && this.redraws.ask(path)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.redrawAll()),
    );
  }

  isMarked({ at, isDismissed }: Annotation): boolean {
    return at !== undefined && at > this.clearedAt && !isDismissed;
  }

  /** Hides the results that there are now. */
  clear(): void {
    this.clearedAt = Date.now();
    this.redrawAll();
  }

  dispose(): void {
    this.listeners.dispose();
    for (const type of this.types.values()) type.dispose();
  }

  private redrawAll(): void {
    for (const { document } of vscode.window.visibleTextEditors) this.redraws.ask(pathOf(document.uri));
  }

  private async draw(path: string): Promise<void> {
    const annotated = await this.annotations.of(path);
    const ranges = new Map<vscode.TextEditorDecorationType, vscode.Range[]>();
    const add = (options: vscode.DecorationRenderOptions, range: vscode.Range): void => {
      addTo(ranges, this.typeFor(options), range);
    };
    const pause = createPause();
    for (const annotation of annotated?.annotations ?? []) {
      await pause();
      if (!this.isMarked(annotation)) continue;
      const { sentence, fault } = annotation;
      add(sign(annotation), editorRange(sentence.range));
      if (isUnderlined(annotation)) add(line(lookOf(annotation)), editorRange(fault ?? sentence.range));
    }
    for (const editor of editorsOf(path)) {
      // The edit that made the difference has another drawing on its way.
      if (annotated && editor.document.getText() !== annotated.version.text) continue;
      for (const type of this.types.values()) {
        editor.setDecorations(type, ranges.get(type) ?? []);
      }
    }
  }

  private typeFor(options: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
    const key = JSON.stringify(options);
    const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
    if (!this.types.has(key))
      this.types.set(key, vscode.window.createTextEditorDecorationType({ ...options, rangeBehavior }));
    return this.types.get(key)!;
  }
}

const editorsOf = (path: string): vscode.TextEditor[] =>
  vscode.window.visibleTextEditors.filter(({ document }) => pathOf(document.uri) === path);

/** A finding has the editor's own line. A check has one in any case, to show how much was checked. */
function isUnderlined({ standing, findings, checkId, tick }: Annotation): boolean {
  if (findings.length > 0 || tick) return false;
  return checkId !== undefined || (standing !== 'confirmed' && standing !== 'unchecked');
}

function sign(annotation: Annotation): vscode.DecorationRenderOptions {
  const { sign, colour } = lookOf(annotation);
  const [report] = annotation.sentence.reports;
  const by = annotation.tick ? 'by hand' : report && heldBy(report);
  const contentText = by ? `${sign} ${by}` : sign;
  return {
    after: {
      contentText,
      color: new vscode.ThemeColor(colour),
      margin: '0 0 0 0.25em',
      fontStyle: by ? 'italic' : undefined,
    },
  };
}

function line({ line, colour }: Look): vscode.DecorationRenderOptions {
  const ink = `color-mix(in srgb, var(--vscode-${colour.replace('.', '-')}) 75%, transparent)`;
  return {
    textDecoration: `underline ${line} ${ink} 1px; text-underline-offset: 0.3em`,
    overviewRulerColor: new vscode.ThemeColor(colour),
    overviewRulerLane: vscode.OverviewRulerLane.Right,
  };
}
