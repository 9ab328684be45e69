import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Positions } from '../../src/core/positions.js';
import { projectWith, withFixes } from '../evidence/project.js';

const FILES = {
  '.gitignore': 'dist/',
  'package.json': JSON.stringify({
    name: 'kiln',
    bin: { kiln: 'cli.js' },
    scripts: { 'build:docs': 'x' },
    dependencies: { got: '^1.0.0' },
  }),
  'src/index.js': `export function fireClay({ maxHeat, minHeat, glaze }) { return process.env.KILN_LOG_LEVEL; }
    program.option('--dry-run').option('--out-dir <folder>').option('--reloading-x --reloads-y --watch-all-files');`,
  'docs/set up.md': '# Set up',
  'docs/guide.md': '# Guide',
};

test('what the project lacks is reported where it stands, with the likely name as the fix', async (t) => {
  const project = projectWith(t, FILES);
  const cases: [text: string, stale: string, fix?: string][] = [
    ['See [the guide](docs/guid.md#top).', 'docs/guid.md', 'docs/guide.md'],
    ['See [the rules](RULES.md).', 'RULES.md'],
    ['# Use\n\nSee [below](#usage-notes).', '#usage-notes'],
    ['The entry is `src/main.js`.', 'src/main.js'],
    ['Run `npm run build:doc` first.', 'build:doc', 'build:docs'],
    ['```sh\n$ npm run deploy\n```', 'deploy'],
    ['```sh\nkiln --dry-run --out-dirs x | grep --count a\n```', '--out-dirs', '--out-dir'],
    ['Add `--dry-run` or, for speed, go on. Add `--turbo`.', '--turbo'],
    ['```sh\nkiln --reload\n```', '--reload'],
    ['```sh\nkiln --watch-all\n```', '--watch-all'],
    ['Set `KILN_DEBUG_LEVEL` to see more.', 'KILN_DEBUG_LEVEL'],
    ['Call `bakeBricks()` once.', 'bakeBricks'],
    ['`kiln.cool` waits.', 'cool'],
    ['It reads `maxHeat`, `glaze` and `doorSeal`.', 'doorSeal'],
    ['- `maxHeat`: most.\n- `minHeat`: least.\n- `colour`: hue.', 'colour'],
    ["```js\nimport { fireClay, fireClays as f } from 'kiln';\n```", 'fireClays', 'fireClay'],
  ];
  for (const [text, stale, fix] of cases) {
    const { findings } = await project.check(text);
    const shown = findings.map(({ rule, range }) => {
      const { start, end } = new Positions(text).spanOf(range);
      return [rule, text.slice(start, end)];
    });
    assert.deepEqual(shown, [['stale-reference', stale]], text);
    assert.equal(withFixes(text, findings), text.replace(stale, fix ?? stale), text);
  }
});

test("other people's names, built files and examples are not stale", async (t) => {
  const project = projectWith(t, FILES);
  for (const text of [
    'See [a](docs/set%20up.md), [b](dist/a.js), [c](docs/), [d](https://example.com/x.md) and [e](/site/page).',
    '# Use\n\nSee [the second line](#L2).',
    '# Use & Abuse\n\nSee [above](#use--abuse).',
    '# <strike>Old way</strike>\n\nSee [above](#old-way).',
    'Call `setTimeout()` or `JSON.parseAll()`, and set `NODE_ENV`.',
    'Pass `followRedirect` to `got`.',
    'The `oldHeat` option was removed.',
    '```js\nfunction onFired() {}\n```\n\nCall `onFired()` last.',
    'Create `src/app.js` in your project, and read `lib/other/x.js`.',
    'Add `"lint": "x"` and then `npm run lint`.',
    'Call `bakeBricks()` once. <!-- maieutic-ignore -->',
  ]) {
    assert.deepEqual((await project.check(text)).findings, [], text);
  }
});

test('an unpacked package may link to what was not published', async (t) => {
  const project = projectWith(t, { 'package.json': '{"name": "kiln", "files": ["a.js"]}', 'a.js': '' });
  assert.deepEqual((await project.check('See [this](CONTRIBUTING.md).')).findings, []);
  const other = projectWith(t, { 'package.json': '{"name": "kiln", "files": ["a.js"]}', '.gitignore': '' });
  assert.deepEqual((await other.check('See [this](examples/a.js).')).findings, []);
});

test("a manual's path that may be its reader's is a notice, unless it mistypes one of the project's", async (t) => {
  const project = projectWith(t, { ...FILES, 'tests/test_glazes.py': '' });
  const text = 'Open `tests/test_blog.py` next. The cases are in `tests/test_glases.py`.';
  const { findings, notices } = await project.check(text, 'docs/tutorial.md');
  assert.deepEqual(
    findings.map(({ severity, message }) => [severity, /Did you mean "(.*)"/.exec(message)?.[1]]),
    [['warning', 'tests/test_glazes.py']],
  );
  assert.match(`${notices}`, /not reported.*: tests\/test_blog\.py\.$/);
  assert.deepEqual((await project.check(text)).notices, []);
});
