// The packaged extension in code-server, with no cached answers.
import { eventually, startEditor, type Editor } from '../../test/editor/harness/editor.js';
import { asDocument, residentMegabytes, seconds, WARM_UP, type Ratio, type Setup } from './measure.js';

const PATIENCE_MS = 3_600_000;

export async function* measure({ claims, page, familiar }: Setup): AsyncGenerator<Ratio> {
  const long = asDocument(familiar);
  const editor = await startEditor({
    settings: { 'maieutic.model.source': 'embedded', 'maieutic.model.cache': false },
    files: {
      'claims.md': asDocument([WARM_UP, claims[0]]),
      'page.md': asDocument(page.map(({ text }) => text)),
      // Markdown of this size would time the editor's own extension for it.
      'long.txt': `${long}\n`.repeat(Math.ceil(1e6 / long.length)),
    },
  });
  try {
    await editor.open('claims.md', WARM_UP);
    await run(editor, 'maieutic.checkClaim');
    await editor.open('claims.md', claims[0]);
    const leans = editor.panel.locator('body', { hasText: claims[0] }).getByText('So far it leans');
    const [leaning, check] = await Promise.all([
      seconds(() => leans.waitFor()),
      seconds(() => run(editor, 'maieutic.checkClaim')),
    ]);
    yield {
      what: 'The first leaning in the panel',
      against: 'The whole check',
      ours: leaning,
      theirs: check,
    };

    await editor.open('page.md');
    await takeLongestPause(editor);
    const hasFinding = () =>
      editor.evaluate((api) =>
        api.languages
          .getDiagnostics()
          .some(([{ path }, found]) => path.endsWith('page.md') && found.length > 0),
      );
    const [first, whole] = await Promise.all([
      seconds(() => eventually('a finding', hasFinding, PATIENCE_MS)),
      seconds(() => run(editor, 'maieutic.reviewDocument')),
    ]);
    const what = `The first finding in ${page.length} sentences`;
    yield { what, against: 'The whole review', ours: first, theirs: whole };
    const limit = { against: 'The limit', theirs: 50, unit: 'ms' };
    yield { ...limit, what: "The host's longest pause in that review", ours: await takeLongestPause(editor) };
    const megabytes = residentMegabytes(await editor.evaluate(() => process.pid));
    yield {
      what: 'The host and its models',
      against: 'The limit',
      ours: megabytes,
      theirs: 4500,
      unit: 'MB',
    };

    await editor.open('long.txt');
    await takeLongestPause(editor);
    await editor.evaluate(async (api) => {
      void api.commands.executeCommand('maieutic.reviewDocument');
      await new Promise((resolve) => setTimeout(resolve, 30_000));
    });
    yield {
      ...limit,
      what: 'Its longest pause, 30 s into a review of 1 MB',
      ours: await takeLongestPause(editor),
    };
  } finally {
    await editor.close();
  }
}

/** A command may outlast one call into the editor. */
async function run(editor: Editor, command: string): Promise<void> {
  await editor.evaluate((api, command) => {
    globalThis.isDone = false;
    void api.commands.executeCommand(command).finally(() => (globalThis.isDone = true));
  }, command);
  await eventually(command, () => editor.evaluate(() => globalThis.isDone), PATIENCE_MS);
}

/** In milliseconds, since the last call. */
function takeLongestPause(editor: Editor): Promise<number> {
  return editor.evaluate(() => {
    globalThis.delays ??= process
      .getBuiltinModule('node:perf_hooks')
      .monitorEventLoopDelay({ resolution: 5 });
    globalThis.delays.enable();
    const longest = globalThis.delays.max / 1e6;
    globalThis.delays.reset();
    return longest;
  });
}
