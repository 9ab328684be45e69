import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve, wiki } from '../lookup/stand-in.js';
import { checkClaim, showHover } from './harness/checks.js';
import { eventually, startEditor } from './harness/editor.js';
import { SMALL_MODEL_SETTINGS } from './harness/models.js';

const ZIM = fileURLToPath(new URL('../lookup/fixtures/zstd.zim', import.meta.url));

test('the first check offers a lookup, which only the user can set, and its citations open', async (t) => {
  const server = await serve(t, wiki);
  const editor = await startEditor({
    files: { 'post.md': 'A whale does not breathe air.\n\nWhales are not mammals.\n' },
    settings: { ...SMALL_MODEL_SETTINGS, 'maieutic.lookup.suggest': true },
    workspaceSettings: { 'maieutic.lookup.online': [server.api] },
  });
  t.after(() => editor.close());
  const set = (name, value) =>
    editor.evaluate(
      (api, { name, value }) => api.workspace.getConfiguration('maieutic.lookup').update(name, value, true),
      { name, value },
    );

  await editor.open('post.md', 'A whale does not breathe air.');
  const checking = checkClaim(editor);
  await editor.page.locator('.quick-input-list').getByText('Recommended').waitFor();
  await editor.screenshot('lookup-offer');
  await editor.page.getByText('An offline Wikipedia…').click();
  await editor.page.getByRole('button', { name: 'Show Local' }).waitFor();
  await editor.page.locator('.quick-input-box input').fill(ZIM);
  await editor.page.locator('.quick-input-list').getByText('zstd.zim').waitFor();
  await editor.page.keyboard.press('Enter');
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
  const { nodes } = (await checkClaim(editor))!;
  const link = (await showHover(editor)).getByText(/Whale § Kind, revision 7/);
  await link.waitFor();
  await editor.screenshot('lookup-hover');
  const opened = editor.page
    .context()
    .waitForEvent('request', (request) => request.url().includes('oldid=7'));
  await editor.page.context().route('**/index.php*', (route) => route.fulfill({ body: 'The article' }));
  const popup = editor.page.context().waitForEvent('page');
  await editor.panel
    .getByRole('button', { name: /Whale § Kind/ })
    .first()
    .click();
  await opened;
  await (await popup).waitForURL(/oldid=7#Kind/);
  assert.match(nodes.find(({ source }) => source)!.source!.page!.url!, /#Kind:~:text=/);
});
