import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Report } from '../../reasoning/report/report.js';
import { spanOf } from '../ranges.js';
import { showFailure } from '../notify.js';
import { checkSelection, offerInterrupted } from './check-claim.js';
import { registerHistoryView } from './history-view.js';
import type { Workbench } from './workbench.js';

/** Check Claim, its history and its panel. What does the checking is loaded by the first use. */
export function registerChecks(workbench: Workbench): vscode.Disposable {
  const { history, host, panel } = workbench;
  const { registerCommand } = vscode.commands;
  void offerInterrupted(workbench);
  return vscode.Disposable.from(
    registerHistoryView(history, (id) => panel.show(id)),
    registerCommand('maieutic.checkClaim', () => checkAtCursor(workbench)),
    registerCommand('maieutic.showPanel', () => panel.show(panel.shownId, { focus: true })),
    registerCommand('maieutic.openReport', async (file?: unknown) => {
      const { openReport } = await import('../panel/report-files.js');
      try {
        const report = await openReport(file instanceof vscode.Uri ? file : undefined);
        if (report) await host.showReport(report);
      } catch (error) {
        showFailure(describeFailure(error));
      }
    }),
  );
}

function checkAtCursor(workbench: Workbench): Promise<Report | undefined> | undefined {
  // While the panel has the focus, no text editor is active.
  const editor =
    vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn);
  if (editor) return checkSelection(editor.document, spanOf(editor.document, editor.selection), workbench);
  showFailure({
    code: 'empty-claim',
    message: 'Open a document, and put the cursor in the sentence to check.',
  });
  return undefined;
}
