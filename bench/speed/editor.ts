// The packaged extension in code-server, from the command to the text in the panel.
import { startEditor, type Editor } from '../../test/editor/harness/editor.js';
import { mean } from '../../src/reasoning/calibration/scores.js';
import { residentMegabytes, WARM_UP, type Ratio, type Setup } from './measure.js';

export async function* measure({ model = '', claims, sentences }: Setup): AsyncGenerator<Ratio> {
  const editor = await startEditor({
    settings: {
      'maieutic.model.source': 'embedded',
      'maieutic.model.name': model,
      'maieutic.model.cache': false,
    },
    files: {
      'claims.md': [WARM_UP, ...claims].join('\n\n'),
      'long.md': `${sentences.join('\n\n')}\n\n`.repeat(Math.ceil(1e6 / sentences.join().length)),
    },
  });
  try {
    const pid = await editor.evaluate(() => process.pid);
    const idle = residentMegabytes(pid);
    await timeUntil(editor, WARM_UP, 'likely to be true');
    const memory = { against: 'Just after activation', theirs: idle, unit: 'MB' };
    yield { ...memory, what: 'Extension host and both models', ours: residentMegabytes(pid) };

    const provisional = [];
    for (const claim of claims) provisional.push(await timeUntil(editor, claim, 'So far it leans'));
    await editor.evaluate((api) =>
      api.workspace.getConfiguration('maieutic').update('method', 'direct', true),
    );
    const direct = [];
    for (const claim of claims) direct.push(await timeUntil(editor, claim, 'likely to be true'));
    const what = 'First provisional answer in the panel';
    yield { what, against: 'A `direct` answer', ours: mean(provisional), theirs: mean(direct) };

    await editor.open('long.md');
    const [openingPause, pause] = [await longestPause(editor, false), await longestPause(editor, true)];
    const host = { against: 'The host while it opens that file', theirs: openingPause, unit: 'ms' };
    yield { ...host, what: 'Longest pause of the host, 20 s into a review of 1 MB', ours: pause };
  } finally {
    await editor.close();
  }
}

/** Seconds from the command until the panel shows the claim with `text`. It also waits for the check to end. */
async function timeUntil(editor: Editor, claim: string, text: string): Promise<number> {
  await editor.open('claims.md', claim);
  const shown = editor.panel.locator('body').evaluate(
    (body, wanted) =>
      new Promise<number>((resolve) => {
        const look = setInterval(() => {
          if (!wanted.every((part) => body.textContent!.includes(part))) return;
          clearInterval(look);
          resolve(Date.now());
        }, 10);
      }),
    [claim, text],
  );
  const started = await editor.evaluate(async (api) => {
    const now = Date.now();
    await api.commands.executeCommand('maieutic.checkClaim');
    return now;
  });
  return ((await shown) - started) / 1000;
}

function longestPause(editor: Editor, whileReviewing: boolean): Promise<number> {
  return editor.evaluate(async (api, whileReviewing) => {
    const delays = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 5 });
    delays.enable();
    if (whileReviewing) void api.commands.executeCommand('maieutic.reviewDocument');
    await new Promise((resolve) => setTimeout(resolve, 20_000));
    delays.disable();
    await api.commands.executeCommand('maieutic.cancel');
    return delays.max / 1e6;
  }, whileReviewing);
}
