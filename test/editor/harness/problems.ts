import assert from 'node:assert/strict';
import { eventually, type Editor } from './editor.js';

/** Each problem of a file as "code: the text under it". It opens no document, which would keep that file in the editor. */
export function problemsIn(editor: Editor, name: string): Promise<string[]> {
  return editor.evaluate(async (api, name) => {
    const found: string[] = [];
    for (const [uri, diagnostics] of api.languages.getDiagnostics()) {
      for (const { code, range, source, message } of uri.path.endsWith(name) ? diagnostics : []) {
        if (source !== 'Maieutic') continue;
        const open = api.workspace.textDocuments.find((document) => `${document.uri}` === `${uri}`);
        const text = open?.getText() ?? new TextDecoder().decode(await api.workspace.fs.readFile(uri));
        const line = text.split(/\r?\n/)[range.start.line];
        const marked = line?.slice(range.start.character, range.end.character);
        found.push(`${code}: ${code === 'not-checked' ? message : marked}`);
      }
    }
    return found;
  }, name);
}

export async function expectProblems(editor: Editor, name: string, ...expected: string[]): Promise<void> {
  const areThere = async () => `${await problemsIn(editor, name)}` === `${expected}`;
  await eventually(`${expected}`, areThere).catch(() => undefined);
  assert.deepEqual(await problemsIn(editor, name), expected);
}
