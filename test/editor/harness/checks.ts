import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import type { Hover, MarkdownString } from 'vscode';
import type { Report } from '../../../src/reasoning/report/report.js';
import { eventually, type Editor } from './editor.js';

/** Runs Check Claim on the active selection, and gives its report if it ends in one. */
export function checkClaim(editor: Editor): Promise<Report | undefined> {
  return editor.evaluate((api) => api.commands.executeCommand<Report | undefined>('maieutic.checkClaim'));
}

/** The source text of each mark in an open document, found through the hover at every character. */
export function markedTexts(editor: Editor, name: string): Promise<string[]> {
  return editor.evaluate(async (api, name) => {
    const texts: string[] = [];
    for (const document of api.workspace.textDocuments.filter(({ uri }) => uri.path.endsWith(name))) {
      for (let offset = 0; offset < document.getText().length; offset += 4) {
        const position = document.positionAt(offset);
        const hovers = await api.commands.executeCommand<Hover[]>(
          'vscode.executeHoverProvider',
          document.uri,
          position,
        );
        const mark = hovers.find(({ contents }) =>
          (contents[0] as MarkdownString).value.includes('maieutic.claim.showReasoning'),
        );
        if (!mark?.range) continue;
        texts.push(document.getText(mark.range));
        offset = document.offsetAt(mark.range.end);
      }
    }
    return texts;
  }, name);
}

/** Replaces the first `text` in an open document. */
export function replaceText(editor: Editor, name: string, text: string, replacement: string): Promise<void> {
  return editor.evaluate(
    async (api, { name, text, replacement }) => {
      const document = api.workspace.textDocuments.find(({ uri }) => uri.path.endsWith(name))!;
      const start = document.getText().indexOf(text);
      const edit = new api.WorkspaceEdit();
      edit.replace(
        document.uri,
        new api.Range(document.positionAt(start), document.positionAt(start + text.length)),
        replacement,
      );
      if (start < 0 || !(await api.workspace.applyEdit(edit)))
        throw new Error(`Could not replace "${text}".`);
    },
    { name, text, replacement },
  );
}

/** The signs that are drawn after marks. */
export async function drawnSigns(editor: Editor): Promise<string[]> {
  const contents = await editor.page
    .locator('.view-line span[class*="TextEditorDecorationType"]')
    .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, '::after').content));
  return contents.filter((content) => content !== 'none').map((content) => content.slice(1, -1));
}

/** Waits until the signs are exactly these, in any order. */
export async function expectSigns(editor: Editor, ...signs: string[]): Promise<void> {
  const areDrawn = async () => `${(await drawnSigns(editor)).sort()}` === `${signs.toSorted()}`;
  await eventually(`the signs ${signs}`, areDrawn).catch(() => undefined);
  assert.deepEqual((await drawnSigns(editor)).sort(), signs.toSorted());
}

/** Opens the hover at the cursor. */
export async function showHover(editor: Editor): Promise<Locator> {
  await editor.evaluate((api) => api.commands.executeCommand('editor.action.showHover'));
  const hover = editor.page.locator('.monaco-hover:visible').filter({ hasText: 'Show the reasoning' });
  await hover.waitFor();
  return hover;
}
