import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve, wiki } from '../lookup/stand-in.js';
import { checkClaim, showHover } from './harness/checks.js';
import { eventually, startEditor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

const ZIM = fileURLToPath(new URL('../lookup/fixtures/zstd.zim', import.meta.url));

test('the first check offers a lookup, which only the user can set, and its citations open', async (t) => {
  const server = await serve(t, (query, path) => (path.endsWith('api.php') ? wiki(query) : 'The article'));
  const editor = await startEditor({
    files: { 'post.md': 'A whale does not breathe air.\n\nWhales are not mammals.\n' },
    settings: { ...SMALL_MODEL_SETTINGS, 'maieutic.lookup.suggest': true },
    workspaceSettings: { 'maieutic.lookup.online': [server.api] },
  });
  t.after(() => editor?.close());
  const set = (name, value) =>
    editor.evaluate(
      (api, { name, value }) => api.workspace.getConfiguration('maieutic.lookup').update(name, value, true),
      { name, value },
    );

  await editor.open('post.md', 'A whale does not breathe air.');
  const checking = checkClaim(editor);
  await editor.page.locator('.quick-input-list').getByText('Recommended').waitFor();
  await editor.screenshot('lookup-offer');
  await set('zimFiles', [ZIM]);
  await editor.page.locator('.quick-input-box input').press('Escape');
  assert.equal((await checking)?.verdict, 'refuted');
  assert.deepEqual(server.requests, []);

  await editor.panel
    .getByRole('button', { name: /Whale § Breathing, revision 42; Testpedia/ })
    .first()
    .click();
  await eventually('the article, at the passage', () =>
    editor.evaluate(
      ({ window: { activeTextEditor: shown } }) =>
        shown?.document.getText(shown.selection) === 'A whale breathes air.',
    ),
  );
  await editor.screenshot('lookup-article');

  await set('zimFiles', []);
  await set('online', [server.api]);
  await editor.open('post.md', 'Whales are not mammals.');
  await checkClaim(editor);
  const link = (await showHover(editor)).getByText(/Whale § Kind, revision 7/);
  await link.waitFor();
  await editor.screenshot('lookup-hover');
  const popup = editor.page.context().waitForEvent('page');
  await editor.panel
    .getByRole('button', { name: /Whale § Kind/ })
    .first()
    .click();
  // code-server turns a loopback link into one to the root of its proxy, so only the server can be checked.
  await (await popup).getByText('The article').waitFor();
  await (await popup).close();

  await editor.open('post.md');
  await editor.command('Maieutic: Review Document');
  const cited = await eventually('a finding that leads to its page', () =>
    editor.evaluate(async (api) => {
      const related = api.languages
        .getDiagnostics(api.window.activeTextEditor!.document.uri)
        .find(({ range }) => range.start.line === 2)?.relatedInformation?.[0];
      return related && (await api.workspace.openTextDocument(related.location.uri)).getText();
    }),
  );
  assert.match(cited, /^Whales are mammals\.\n\nWhale § Kind.*\n\nhttp.*oldid=7#Kind:~:text=/);
});
