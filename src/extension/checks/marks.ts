import * as vscode from 'vscode';
import { heldBy } from '../../presentation/wording.js';
import type { Verdict } from '../../reasoning/report/report.js';
import { rangeOf } from '../anchors.js';
import { reportHover } from '../hover.js';
import type { Check } from './check.js';
import type { History } from './history.js';

export const SHOW_CHECK = 'maieutic.showCheck';

/** The line and the sign each tell the verdicts apart without colour. */
export const VERDICT_LOOKS: Readonly<Record<Verdict, { line: string; sign: string; colour: string }>> = {
  supported: { line: 'solid', sign: '✓', colour: 'charts.green' },
  refuted: { line: 'wavy', sign: '✗', colour: 'editorError.foreground' },
  unclear: { line: 'dashed', sign: '?', colour: 'editorWarning.foreground' },
  unverifiable: { line: 'dotted', sign: '∅', colour: 'descriptionForeground' },
};

/** Shows each marked check on its text, with a hover. */
export function registerMarks(history: History): vscode.Disposable {
  const types = Object.entries(VERDICT_LOOKS).map(([verdict, { line, sign, colour }]) => ({
    verdict,
    sign,
    type: vscode.window.createTextEditorDecorationType({
      textDecoration: `underline ${line} var(--vscode-${colour.replace('.', '-')})`,
      after: { color: new vscode.ThemeColor(colour), margin: '0 0 0 0.3em', fontWeight: 'bold' },
      overviewRulerColor: new vscode.ThemeColor(colour),
      overviewRulerLane: vscode.OverviewRulerLane.Right,
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  }));

  const marksIn = (document: vscode.TextDocument): { check: Check; range: vscode.Range }[] =>
    history.anchors.within(document).flatMap(([id, anchor]) => {
      const check = history.get(id);
      return check?.marked ? [{ check, range: rangeOf(anchor) }] : [];
    });

  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const marks = marksIn(editor.document);
      for (const { verdict, sign, type } of types) {
        const decorations = marks
          .filter(({ check }) => check.report.verdict === verdict)
          .map(({ check, range }) => {
            const contentText = [sign, heldBy(check.report)].filter(Boolean).join(' ');
            return { range, renderOptions: { after: { contentText } } };
          });
        editor.setDecorations(type, decorations);
      }
    }
  };

  const provideHover = (
    document: vscode.TextDocument,
    position: vscode.Position,
  ): vscode.Hover | undefined => {
    const mark = marksIn(document).find(({ range }) => range.contains(position));
    if (!mark) return undefined;
    const { id, report } = mark.check;
    return new vscode.Hover(
      reportHover(report, (nodeId) => (nodeId ? [id, nodeId] : [id]), SHOW_CHECK),
      mark.range,
    );
  };

  return vscode.Disposable.from(
    ...types.map(({ type }) => type),
    history.onDidChange(draw),
    history.anchors.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.languages.registerHoverProvider('*', { provideHover }),
    vscode.commands.registerCommand('maieutic.clearMarks', () => {
      for (const { id } of history.all()) history.unmark(id);
    }),
  );
}
