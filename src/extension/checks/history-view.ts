import * as vscode from 'vscode';
import { headline, heldBy, VERDICT_LABELS } from '../../presentation/wording.js';
import { describeFailure } from '../../core/errors.js';
import { iconOf, VERDICT_LOOKS } from '../draft/looks.js';
import { inert, showFailure } from '../notify.js';
import type { History } from './history.js';
import { originLabel, revealOrigin } from './origin.js';

const JUMP = 'maieutic.jumpToCheck';

/** The side view of past checks. Choosing one shows its reasoning and jumps to its text. */
export function registerHistoryView(history: History, show: (id: string) => void): vscode.Disposable {
  const treeDataProvider: vscode.TreeDataProvider<string> = {
    onDidChangeTreeData: history.onDidChange,
    async getChildren() {
      await history.loaded;
      return history.all().map(({ id }) => id);
    },
    getTreeItem(id) {
      const check = history.get(id);
      if (!check) return {};
      const { claim, verdict } = check.report;
      const origin = originLabel(check, history);
      const when = new Date(check.checkedAt).toLocaleString(vscode.env.language);
      const facts = [claim, headline(check.report), origin, when].filter(Boolean);
      const held = heldBy(check.report)?.replace(/^by/, 'By');
      return {
        id,
        // The pins come first, since a long claim pushes the description out of sight.
        label: inert(held ? `${held}: ${claim}` : claim),
        description: [VERDICT_LABELS[verdict], origin && inert(origin)].filter(Boolean).join(' · '),
        tooltip: inert(facts.join('\n')),
        accessibilityInformation: { label: facts.join(' ') },
        iconPath: iconOf(VERDICT_LOOKS[verdict]),
        command: { command: JUMP, title: 'Show', arguments: [id] },
      };
    },
  };

  return vscode.Disposable.from(
    vscode.window.createTreeView('maieutic.history', { treeDataProvider }),
    vscode.commands.registerCommand(JUMP, async (id: string) => {
      const check = history.get(id);
      if (check?.place)
        await revealOrigin(check, history).catch((error) => showFailure(describeFailure(error)));
      show(id);
    }),
    vscode.commands.registerCommand('maieutic.removeCheck', (id: string) => history.remove(id)),
    vscode.commands.registerCommand('maieutic.clearHistory', async () => {
      const detail = 'Their marks and pins go with them. Known facts stay.';
      if (
        await vscode.window.showWarningMessage('Remove all past checks?', { modal: true, detail }, 'Remove')
      ) {
        for (const { id } of history.all()) history.remove(id);
      }
    }),
  );
}
