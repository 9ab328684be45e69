import * as vscode from 'vscode';
import { defaultModel } from '../models/embedded/default-model.js';
import type { Downloads } from './downloads.js';
import { readChoice, type ModelChoice } from './models/model-settings.js';
import { inert } from './notify.js';
import type { Tasks } from './tasks.js';

const MENU = 'maieutic.showMenu';

/** Shows the model, or what is running. A click offers the commands. */
export function registerStatusItem(tasks: Tasks, downloads: Downloads): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('maieutic.status', vscode.StatusBarAlignment.Right);
  item.name = 'Maieutic';
  item.command = MENU;

  const update = (): void => {
    const choice = readChoice();
    const [first, ...others] = tasks.titles;
    const work = first && `${downloads.step?.summary ?? first}${others.length ? ` (+${others.length})` : ''}`;
    const label = work ?? (choice ? shortName(choice) : 'Maieutic');
    item.text = `$(${work ? 'sync~spin' : 'type-hierarchy-sub'}) ${inert(label)}`;
    item.tooltip = `Maieutic: ${choice ? whereItRuns(choice) : 'no model chosen yet'}`;
    item.accessibilityInformation = { label: `Maieutic: ${label}`, role: 'button' };
  };
  update();
  item.show();
  return vscode.Disposable.from(
    item,
    tasks.onDidChange(update),
    downloads.onDidChange(update),
    vscode.workspace.onDidChangeConfiguration(update),
    vscode.commands.registerCommand(MENU, () => showMenu(tasks.titles.length > 0)),
  );
}

function shortName({ source, name }: ModelChoice): string {
  const full = name || (source === 'embedded' ? defaultModel().name : 'Maieutic');
  return full.split(/[\\/]/).at(-1)!.slice(0, 32);
}

function whereItRuns(choice: ModelChoice): string {
  const name = inert(shortName(choice));
  if (choice.source === 'server')
    return `${name}, at ${URL.parse(choice.baseUrl)?.host ?? 'an invalid address'}`;
  return choice.source === 'embedded' ? `${name}, on this machine` : `${name}, through the editor`;
}

async function showMenu(running: boolean): Promise<void> {
  const items = [
    ...(running ? [{ label: '$(debug-stop) Cancel Running Checks', command: 'maieutic.cancel' }] : []),
    { label: '$(check) Check Claim', command: 'maieutic.checkClaim' },
    { label: '$(checklist) Review Document', command: 'maieutic.reviewDocument' },
    { label: '$(list-unordered) Show Claims', command: 'maieutic.claims.focus' },
    { label: '$(type-hierarchy-sub) Show Reasoning Panel', command: 'maieutic.showPanel' },
    { label: '$(settings-gear) Choose Model', command: 'maieutic.chooseModel' },
    { label: '$(database) Manage Downloads and Cache', command: 'maieutic.manageStorage' },
  ];
  const picked = await vscode.window.showQuickPick(items, { title: 'Maieutic' });
  if (picked) await vscode.commands.executeCommand(picked.command);
}
