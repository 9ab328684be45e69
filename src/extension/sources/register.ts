import * as vscode from 'vscode';
import { describeFailure } from '../../core/errors.js';
import type { Host } from '../host.js';
import { showFailure } from '../notify.js';
import { SOURCE_SCHEME } from './address.js';

/** The Sources view, Use as Source, and the text of a cited PDF or book. Each loads its code when first used. */
export function registerSources(host: Host): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const mark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
    outline: '1px solid',
    outlineColor: new vscode.ThemeColor('editorWarning.foreground'),
  });
  const treeDataProvider: vscode.TreeDataProvider<vscode.TreeItem> = {
    onDidChangeTreeData: changed.event,
    getTreeItem: (item) => item,
    getChildren: async () => (await import('./view.js')).sourceItems(host, () => changed.fire()),
  };
  return vscode.Disposable.from(
    changed,
    mark,
    vscode.window.registerTreeDataProvider('maieutic.sources', treeDataProvider),
    vscode.commands.registerCommand('maieutic.useAsSource', async (clicked?: unknown, selected?: unknown) => {
      const given = [selected, clicked].flat().filter((uri) => uri instanceof vscode.Uri);
      try {
        await (await import('./use-as-source.js')).useAsSource(given);
      } catch (error) {
        showFailure(describeFailure(error));
      }
      changed.fire();
    }),
    vscode.workspace.registerTextDocumentContentProvider(SOURCE_SCHEME, {
      provideTextDocumentContent: async (uri) => (await import('./text.js')).sourceText(uri, host),
    }),
    vscode.window.onDidChangeVisibleTextEditors(async (editors) => {
      for (const editor of editors.filter(({ document }) => document.uri.scheme === SOURCE_SCHEME))
        (await import('./text.js')).markQuotation(editor, mark);
    }),
  );
}
