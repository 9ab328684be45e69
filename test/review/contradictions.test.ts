import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readDocument } from '../../src/documents/read.js';
import { reviewDocuments } from '../../src/review/review.js';
import { connectModels } from '../../src/workspace/engine/models.js';
import type { Verifier } from '../../src/core/ports.js';
import { fakeModels, never } from '../fakes.js';

process.env.MAIEUTIC_THREADS = '1';
const { verifier, embedder, dispose } = connectModels({ cache: false }, {});
after(dispose);

async function contradictionsIn(
  source: string,
  relate: Verifier['relate'] = (pairs, signal) => verifier.relate(pairs, signal),
) {
  const engine = {
    models: { ...fakeModels({}, { relate }), embedder },
    check: () => assert.fail('No claim is to be checked.'),
  };
  const [file] = await reviewDocuments(
    [await readDocument('a.md', source)],
    engine,
    { rules: ['contradiction'] },
    never,
  );
  assert.equal(file!.error, undefined);
  return file!.findings.length;
}

const CONTRADICTORY = [
  'The limit is 10 MB.\n\nThe limit is 25 MB.',
  '# Uploads\n\nThe upload limit is 10 MB.\n\n# Errors\n\nUploads are limited to 25 MB.',
  '# Manual\n\n## 1.2 Sending\n\nThe upload limit is 10 MB.\n\n## 9.1 Errors\n\nThe upload limit is 25 MB.',
  'The default timeout is 30 seconds.\n\nBy default, requests time out after 2 minutes.',
  'The server listens on port 8080.\n\nThe server listens on port 3000.',
  'The CLI requires Node.js 18 or later.\n\nThe CLI requires Node.js 20 or later.',
  'Caching is enabled by default.\n\nCaching is disabled by default.',
  'The client supports Windows.\n\nThe client does not support Windows.',
  'The default format is JSON.\n\nThe default format is YAML.',
  'Backups are kept for 30 days.\n\nWe keep backups for 90 days.',
  'All data is stored in Frankfurt.\n\nAll data is stored in Virginia.',
  'All API calls are synchronous.\n\nAll API calls are asynchronous.',
  'The API is free to use.\n\nThe API is not free to use.',
  'The job runs every Monday.\n\nThe job runs every Friday.\n\n`cron`',
  '## `retries`\n\nDefaults to 3.\n\n## Errors\n\nThe `retries` option defaults to 5.',
  'Our team has 12 engineers.\n\nOur team has 30 engineers.',
  'The Tyne Bridge crosses a river. It opened in 1928.\n\nThe Tyne Bridge opened in 1935.',
  'Mara Voss was born in Lisbon.\n\nMara Voss was born in Oslo.',
  'Sydney is the capital of Australia.\n\nCanberra is the capital of Australia.',
  'The museum is open on Mondays.\n\nThe museum is closed on Mondays.',
  'The meeting is on Tuesday.\n\nThe meeting is on Thursday.',
];
const COMPATIBLE = [
  'The upload limit is 10 MB.\n\nThe download limit is 25 MB.',
  'The timeout is 30 seconds.\n\nThe timeout is 30000 ms.',
  'The default timeout is 30 seconds.\n\nThe maximum timeout is 60 seconds.',
  'The limit is 10 MB for images.\n\nThe limit is 25 MB for videos.',
  'The upload limit is 10 MB.\n\nThe upload limit is 25 MB on the paid plan.',
  '# Free plan\n\nThe upload limit is 10 MB.\n\n# Pro plan\n\nThe upload limit is 25 MB.',
  '# Uploads\n\nThe limit is 10 MB.\n\n# Downloads\n\nThe limit is 25 MB.',
  '## `retries`\n\nDefaults to 3.\n\n## `depth`\n\nDefaults to 5.',
  '- `retries`: How often to try. The default is 3.\n- `depth`: How far to go. The default is 5.',
  '## `pack()`\n\n- `readSize` The buffer. Defaults to 16 MB.\n- `metaSize` The header. Defaults to 1 MB.',
  'If the file exists, the command succeeds.\n\nIf the file is missing, the command does not succeed.',
  '## 1.0.0\n\nThe upload limit is 10 MB.\n\n## 2.0.0\n\nThe upload limit is 25 MB.',
  'Cats have four legs.\n\nSpiders have eight legs.',
  'The free plan has 3 seats.\n\nThe team plan has 20 seats.',
  'Mara Voss was born in 1950.\n\nTom Voss was born in 1962.',
  'Mara Voss is a painter. She was born in 1950.\n\nIda Lund is a poet. She was born in 1962.',
  'In 1990 the town had 5,000 people.\n\nIn 2020 the town had 8,000 people.',
  'The north tower is 90 metres tall.\n\nThe south tower is 70 metres tall.',
  'The Tyne Bridge opened in 1928.\n\nThe Forth Bridge opened in 1890.',
  'Paris is the capital of France.\n\nRome is the capital of Italy.',
  'The trail is 2 km long.\n\nThe trail is 2000 metres long.',
  'Mara Voss speaks French.\n\nMara Voss also speaks Danish.',
  'Many people climb the Tyne Bridge at night.\n\nThe Harbour Café sells people soup at noon.',
  'One can hear organ music in the cathedral.\n\nTango music comes from Argentina.',
  'The mayor of Lund bakes bread at dawn.\n\nThe mayor of Lund chairs the council.',
];

for (const [sources, expected] of [
  [CONTRADICTORY, 1],
  [COMPATIBLE, 0],
] as const) {
  for (const source of sources) {
    test(`${expected ? 'contradictory' : 'compatible'}: ${source.replaceAll('\n\n', ' / ')}`, async () => {
      assert.equal(await contradictionsIn(source), expected);
    });
  }
}

test('the verifier gets a few pairs for each sentence, however alike they all are', async () => {
  let asked = 0;
  const source = Array.from({ length: 300 }, (_, index) => `The upload limit is ${index + 2} MB.`).join(
    '\n\n',
  );
  const found = await contradictionsIn(source, async (pairs) => {
    asked += pairs.length;
    return pairs.map(() => ({ entail: 0, neutral: 0, contradict: 1 }));
  });
  assert.ok(found >= 150);
  assert.ok(asked <= 6 * 300);
});

test('a sentence finds its twin behind any number of similar ones', async () => {
  const between = Array.from(
    { length: 80 },
    (_, index) => `Plan${index} has a limit of 50 MB for type${index}.`,
  );
  assert.equal(
    await contradictionsIn(['The limit is 10 MB.', ...between, 'The limit is 25 MB.'].join('\n\n')),
    1,
  );
});
