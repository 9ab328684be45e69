import * as vscode from 'vscode';
import type { Failure } from '../core/errors.js';
import { withoutControls } from '../presentation/plain-text.js';

/** Text that a notification, a progress message or a label shows as it is, not as a link, a command or an icon. */
export function inert(text: string): string {
  return withoutControls(text).replace(/\](?=\()|\$(?=\()/g, '$&\u2060');
}

/** Shows a failure with the buttons that can remedy it. */
export function showFailure({ code, message }: Failure): void {
  if (ABOUT_THE_INPUT.test(code)) {
    void vscode.window.showWarningMessage(inert(message));
    return;
  }
  void vscode.window.showErrorMessage(inert(message), ...Object.keys(REMEDIES)).then(async (choice) => {
    if (choice) await vscode.commands.executeCommand(REMEDIES[choice]!);
  });
}

/** Another model would not help with these. */
const ABOUT_THE_INPUT = /claim|report|facts|project|source|file|document|workspace|^text-|^not-text|^too-/;

const REMEDIES: Record<string, string> = {
  'Choose Model': 'maieutic.chooseModel',
  'Show Log': 'maieutic.showLog',
};
