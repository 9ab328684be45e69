import fc from 'fast-check';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { projectWith, withFixes } from '../evidence/project.js';
import { assertFindings } from './findings.js';

/** `text` holds `{wrong|right}`. The wrong form is refuted and fixed to the right one, which is then supported. */
async function assertFixes(t: TestContext, files: Record<string, string>, text: string, name?: string) {
  const [wrong, right] = [
    text.replace(/\{([^{}]*)\|[^{}]*\}/, '$1'),
    text.replace(/\{[^{}]*\|([^{}]*)\}/, '$1'),
  ];
  const project = projectWith(t, files);
  const { findings } = await project.check(wrong, name);
  const label = `${wrong} against ${Object.values(files)}`;
  assert.deepEqual(
    findings.map(({ rule }) => rule),
    ['refuted'],
    label,
  );
  assert.equal(withFixes(wrong, findings), right, label);
  const after = await project.check(right, name);
  assert.deepEqual([after.findings, after.reports.map(({ verdict }) => verdict)], [[], ['supported']], label);
}

test('a default is found however the code gives it', async (t) => {
  const forms = [
    ['a.ts', 'export function connect(host: string, maxRetries: number = 3) {}'],
    ['a.js', 'function connect({ maxRetries: tries = 3 }) {}'],
    ['a.js', 'function f(o) { run(o.maxRetries ?? 3); }'],
    ['a.js', 'function f(o) { this.n = Number(o.maxRetries) || 3; }'],
    ['a.js', 'const N = 1 + 2; function f(o) { return o.maxRetries === undefined ? N : o.maxRetries; }'],
    ['a.js', 'function f(o) { if (o.maxRetries == null) o.maxRetries = 3; }'],
    ['a.js', 'function f(options) { return { maxRetries: 3, ...options }; }'],
    ['a.js', 'function f(opts) { let maxRetries = 3; if (opts) maxRetries = opts.maxRetries; }'],
    ['a.js', "program.option('-r, --max-retries <n>', 'how often', 3);"],
    ['a.ts', 'const schema = z.object({ maxRetries: z.number().default(3) });'],
    ['a.d.ts', 'interface Options {\n/** @default 3 */\nmaxRetries?: number }'],
    ['a.py', 'def connect(host, max_retries: int = 3): pass'],
    ['a.py', 'def f(**kw):\n  n = kw.get("max_retries", 3)'],
    ['a.py', 'def f(max_retries=None):\n  if max_retries is None:\n    max_retries = 3'],
    ['a.py', 'parser.add_argument("-r", "--max-retries", type=int, default=3)'],
    ['a.py', 'class Tries(Setting):\n  name = "max_retries"\n  default = 3'],
    ['a.py', '@dataclass\nclass Config:\n  max_retries: int = 3'],
    ['a.go', 'package a\nconst defaultMaxRetries = 3'],
    ['a.go', 'package a\nfunc DefaultConfig() Config { return Config{MaxRetries: 3} }'],
    ['a.go', 'package a\nfunc f(c *Config) { if c.MaxRetries == 0 { c.MaxRetries = 3 } }'],
    ['a.go', 'package a\nvar n = flag.Int("max-retries", 3, "how often")'],
    ['a.rs', 'impl Default for Config { fn default() -> Self { Self { max_retries: 3 } } }'],
    ['a.rs', 'fn f(o: Options) { run(o.max_retries.unwrap_or(3u32)); }'],
    ['a.rs', 'struct Args {\n#[arg(long, default_value_t = 3)]\nmax_retries: u8 }'],
    ['A.java', 'class A { static final int DEFAULT_MAX_RETRIES = 3; }'],
    ['A.java', 'class A { private long maxRetries = 3L; }'],
    ['action.yml', 'inputs:\n  max-retries:\n    default: 3'],
    ['config.toml', '[net]\nmax_retries = 3'],
  ];
  for (const [name = '', code = ''] of forms) {
    await assertFixes(t, { [name]: code }, 'The default max retries is {5|3}.');
  }
});

test('a default is told from a special case, and from a list of choices', async (t) => {
  const guarded =
    'class Kiln:\n  def __init__(self, **s):\n    if s.get("debug"):\n      s.setdefault("use_cache", False)';
  await assertFindings(t, { 'a.py': guarded }, [['- `use_cache`: Default is `True`.']]);
  await assertFindings(
    t,
    { 'a.js': 'function parse(value) { Object.assign(config, { useUtc: !!value }); }' },
    [['- `useUtc`: Default is `true`.']],
  );
  await assertFindings(t, { 'a.js': "function f({ logName = 'a.log' }) {}" }, [
    ["Its `logName` defaults to `'a.log.%D'`", "Its `logName` defaults to `'a.log.%D'`?"],
  ]);
  await assertFindings(t, { 'a.js': 'function f({ doorSeal = "none" }) {}' }, [
    ['- `doorSeal`: Defaults to `"none"`.'],
  ]);
  const choices = 'def f(mode: Literal["low", "high"] = "low", minimum_size=500): pass';
  await assertFixes(t, { 'a.py': choices }, "- `mode`: Defaults to `'{high|low}'`.");
  await assertFixes(t, { 'a.py': choices }, '- `minimum_size`: Defaults to `{5|500}`.');
  const nested = 'const defaults = { options: { keepWarm: true } };\nif (options.keepWarm) run();';
  await assertFindings(t, { 'a.js': nested }, [
    ['### keepWarm\n\nDefault: `false`', 'Default: `false`>true'],
  ]);
});

const OPTIONS = {
  'index.js': `export function open({ timeout = 30_000, colour = true, level = 'warn', limit = '10mb', depth = 4 }) {}`,
};

test('the subject comes from the sentence, or from what stands around it', async (t) => {
  for (const text of [
    '### depth\n\nHow deep to go. Defaults to `{2|4}`.',
    '#### `options.depth`\n\n* Type: `number`\n* Default: `{2|4}`',
    '- `timeout`: when to stop.\n- `depth` (default: **{2|4}**): unlike `timeout`, how deep.',
    '- `depth`: how deep. Overrides `timeout` Default: {2|4}',
    '* **depth** `number` - How deep. Default: {2|4}',
    '| Option | Default |\n|-|-|\n| `depth` | `{2|4}` |',
    '### timeout\n\nThe `depth` option defaults to {2|4}.',
    'The default value of `colour` is `{false|true}`.',
    '`colour` is {disabled|enabled} by default.',
    "### `--level <name>`\n\nDefault: `'{info|warn}'`",
    '\uFEFFSee [2](https://example.com/2).\r\n\r\n`depth` is {2|4} by default, see [this](https://example.com/2).',
  ]) {
    await assertFixes(t, OPTIONS, text);
  }
  await assertFixes(t, OPTIONS, 'depth\n    How deep.\n\n    Default: ``{2|4}``\n', 'a.rst');
});

test('quantities are compared across units, and fixed in the unit of the sentence', async (t) => {
  await assertFixes(t, OPTIONS, 'The default timeout is {45|30} seconds.');
  await assertFixes(t, OPTIONS, '`timeout` defaults to `30000` ({20|30} s).');
  await assertFixes(t, OPTIONS, '`timeout` defaults to {5,000|30,000} ms.');
  await assertFixes(t, OPTIONS, '`limit` defaults to {2|10} MB.');
  await assertFixes(
    t,
    { 'a.go': 'package a\nconst DefaultTimeout = 2 * time.Minute' },
    'The default timeout is {60|120} s.',
  );
  await assertFixes(
    t,
    { 'a.rs': 'const IDLE_TIMEOUT: Duration = Duration::from_secs(90);' },
    '`IDLE_TIMEOUT` is {30|90} seconds.',
  );
});

/** The wrong form of `{wrong|right}` gets a warning with no fix, and the right one is supported. */
async function assertWarns(t: TestContext, files: Record<string, string>, text: string) {
  const [wrong = '', right = ''] = ['$1', '$2'].map((form) => text.replace(/\{(.*)\|(.*)\}/, form));
  await assertFindings(t, files, [[wrong, `${wrong}?`]]);
  const { findings, reports } = await projectWith(t, files).check(right);
  assert.deepEqual([findings, reports.map(({ verdict }) => verdict)], [[], ['supported']], right);
}

test('a value that is tied to the code only by likely words is a warning', async (t) => {
  for (const [name = '', code = '', text = ''] of [
    ['a.py', 'REQUEST_TIMEOUT_SECONDS = 30', 'Requests time out after {10|30} seconds.'],
    ['a.ts', 'export const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;', 'Uploads are limited to {25|10} MB.'],
    ['a.ts', 'export const MAX_RETRIES = 3;', 'A failed request is retried up to {5|3} times.'],
    ['a.ts', 'export const DEFAULT_PORT = 8080;', 'The server listens on port {3000|8080}.'],
    ['a.js', 'function f(options) { if (options.before) run(); }', '`before` defaults to {true|false}.'],
    ['package.json', '{"name": "kiln", "version": "2.4.1"}', 'The current version is {2.3.0|2.4.1}.'],
    ['package.json', '{"engines": {"node": ">=20"}}', 'It requires Node.js {22|20} or later.'],
  ])
    await assertWarns(t, { [name]: code }, text);
});

test('a constant that counts one thing is not held against a number of others', async (t) => {
  const files = { 'a.ts': 'const MAX_REDIRECTS = 10;\nconst MAX_QUEUE_SIZE = 50;' };
  const { comparisons } = await projectWith(t, files).check(
    'It follows redirects in archives of up to 900 titles. It lists redirects for up to 10 large sites.',
  );
  assert.equal(comparisons.size, 0);
  await assertWarns(t, files, 'It follows up to {20|10} redirects.');
  await assertWarns(t, files, 'A request is redirected up to {20|10} times.');
  await assertWarns(t, files, 'The queue is limited to {20|50} items.');
});

test('a constant is not what its words describe where a far file gives its name another value', async (t) => {
  const text = 'A project of up to 60 files is parsed.';
  const parsers = Array.from({ length: 70 }, (_, at) => [
    `src/p${at}.ts`,
    'export const parsed = 1; // A project file.',
  ]);
  const files = {
    ...Object.fromEntries(parsers),
    'src/a.ts': 'const MAX_FILES = 30; // The files of a project that are parsed, up to 60.',
  };
  await assertFindings(t, files, [[text, `${text}?`]]);
  await assertFindings(t, { ...files, 'src/z.ts': 'const MAX_FILES = 80;' }, [[text]]);
});

test('a default has no fix where the code gives its name another value too', async (t) => {
  const code = 'function walk({ depth = 4 }) {}\nfunction run(o) { o.depth = 9; walk(o); }';
  const text = '`depth` defaults to 2.';
  await assertFindings(t, { 'a.js': code }, [[text, `${text}?`]]);
});

test('headings choose between settings of one name, and constants are followed across files', async (t) => {
  const files = {
    'a.js':
      "import { LOTS } from './b.js';\nexport function read(size = LOTS) {}\nexport function write(size = 8) {}",
    'b.js': 'export const LOTS = 64;',
  };
  await assertFixes(t, files, '## read()\n\n- `size`: defaults to {8|64}.');
  await assertFixes(t, files, '## write()\n\n- `size`: defaults to {64|8}.');
});

test('versions are held against the manifest', async (t) => {
  const npm = { 'package.json': '{"name": "kiln", "version": "2.4.1", "engines": {"node": ">=20.11"}}' };
  await assertFixes(t, npm, 'Kiln requires Node.js {18|20.11} or later.');
  await assertFixes(t, npm, 'The current version of Kiln is {2.3.0|2.4.1}.');
  await assertFixes(
    t,
    { 'pyproject.toml': '[project]\nrequires-python = ">=3.10,<4"' },
    'It supports Python {3.1|3.10}+.',
  );
  await assertFixes(t, { 'go.mod': 'module a\n\ngo 1.22\n' }, 'You need Go {1.19|1.22}.');
  await assertFixes(t, { 'Cargo.toml': '[package]\nrust-version = "1.74"' }, 'The MSRV is {1.60|1.74}.');
  await assertFixes(
    t,
    { 'pom.xml': '<maven.compiler.release>17</maven.compiler.release>' },
    'It requires Java {11|17}.',
  );
});

test('what may well be right is left alone', async (t) => {
  const project = projectWith(t, {
    ...OPTIONS,
    'package.json': '{"name": "kiln", "engines": {"node": ">=20.11"}}',
    'b.py': 'def f(workers=None): pass',
    'c.js': 'const SAMPLES = 20;',
    'test/a.js': 'function f(jobs = 9) {}',
  });
  for (const text of [
    '`depth` defaults to 2 on Windows.',
    'Previously, `depth` defaulted to 2.',
    '## Changelog\n\n`depth` defaults to 2.',
    '`depth` defaults to 2. <!-- maieutic-ignore -->',
    '`workers` defaults to 8.',
    '`jobs` defaults to 1.',
    'For example, a timeout of 5 seconds suits a proxy.',
    'It requires Node 20.',
    'The `colour` option requires Node 22 or later.',
    'Some plugins bring in packages that need Node 22.',
    'The next release will require Node 22.',
    'Node.js 24+ supports proxies.',
    'The figures come from a sample of 14.',
  ]) {
    assert.deepEqual((await project.check(text)).findings, [], text);
  }
});

test('a value that is denied, or is part of a longer one, settles nothing', async (t) => {
  const project = projectWith(t, {
    'a.js':
      'export function open({ timeout = 90_000, cache = false, colour = true, size = 250, ratio = 0.5 }) {}',
    'package.json': '{"name": "kiln", "engines": {"node": ">=20.11"}}',
  });
  const verdicts = async (text: string) => (await project.check(text)).reports.map(({ verdict }) => verdict);
  for (const text of [
    '`cache` is not enabled by default.',
    "`colour` isn't enabled by default.",
    'Neither `colour` nor `cache` is enabled by default.',
    '`size` does not default to `250`.',
    'The default size is not 2.',
    'The timeout does not default to 45 seconds.',
    '`timeout` defaults to 1 minute 30 seconds.',
    'The default timeout is 1 minute and 30 seconds.',
    '`size` defaults to 200 to 300.',
    '`ratio` defaults to 1/2.',
    'Kiln does not require Node 20.',
    'Node 22 is not required.',
  ]) {
    assert.deepEqual(await verdicts(text), [], text);
  }
  for (const text of [
    'If it is not given, `size` defaults to 2.',
    '`timeout` defaults to 5 seconds and 3 tries are made.',
    'Kiln requires Node 18 or later; Deno is not supported.',
  ]) {
    assert.deepEqual(await verdicts(text), ['refuted'], text);
  }
});

test('only a record of other versions is spared, and a notice says so', async (t) => {
  const project = projectWith(t, { ...OPTIONS, 'examples/chat/app.js': 'const depth = 2;' });
  const outcome = async (name = '', above = '') => {
    const { findings, notices } = await project.check(`${above}\n\n\`depth\` defaults to 2.`, name);
    return [findings.length, notices.length];
  };
  for (const [name, above] of [
    ['CHANGELOG.md'],
    ['docs/ReleaseNotes.md'],
    ['whats_new/2.md'],
    ['UNRELEASED.md'],
    ['docs/releases/4.2.md'],
    ['docs/v2-migration.md'],
    ['HISTORY.md', '# 2.1'],
    ['README.md', '## Migrating from 1.x'],
    ['README.md', '## v1.2.0 (2020-01-01)'],
    ['examples/chat/README.md'],
  ])
    assert.deepEqual(await outcome(name, above), [0, 1], `${name} ${above}`);
  for (const [name, above] of [
    ['docs/exchanges.md'],
    ['newsletter/README.md'],
    ['docs/history-api.md'],
    ['docs/history.md', '# History'],
    ['docs/db.md', '# Migrations'],
    ['docs/spec/a.md', '## 1.2.3 Limits'],
    ['docs/release-lock.md', '## Upgrade requests'],
  ])
    assert.deepEqual(await outcome(name, above), [1, 0], `${name} ${above}`);
});

test('every value of a sentence is compared, and every wrong one reported', async (t) => {
  const text = '`timeout` defaults to 30 seconds, `depth` defaults to `2` and `colour` defaults to false.';
  const { comparisons, findings } = await projectWith(t, OPTIONS).check(text);
  assert.deepEqual(
    [...comparisons.values()].flat().map(({ agrees, stated }) => [agrees, stated]),
    [
      [true, '30 seconds'],
      [false, '2'],
      [false, 'false'],
    ],
  );
  assert.equal(withFixes(text, findings), text.replace('`2`', '`4`').replace('false', 'true'));
});

test('a finding and its report cite the line of code', async (t) => {
  const project = projectWith(t, { 'src/a.ts': '// é😀\nconst x = 1, DEFAULT_DEPTH = 4;' });
  const { findings, reports } = await project.check('The default depth is 2.');
  const range = { start: { line: 1, character: 13 }, end: { line: 1, character: 30 } };
  const source = { path: join(project.root, 'src/a.ts'), range };
  assert.deepEqual(findings[0]?.related, [{ ...source, quote: 'DEFAULT_DEPTH = 4' }]);
  const [report] = reports;
  assert.deepEqual(
    [report?.verdict, report?.basis, report?.correction],
    ['refuted', 'evidence', 'The default depth is 4.'],
  );
  assert.deepEqual(report?.nodes[1]?.source, source);
});

test('no text makes the checks fail, or yields a range outside it', async (t) => {
  const project = projectWith(t, OPTIONS);
  const piece = fc.constantFrom(
    ...'` `depth` depth ( ) [a]( % # - | * \n \n\n 2 Default: default is to -- \\ . s'.split(' '),
    ' ',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 30 }), async (pieces) => {
      const text = pieces.join(' ');
      for (const { range } of (await project.check(text)).findings)
        assert.ok(range.end.line < text.split('\n').length);
    }),
    { seed: 8, numRuns: 150 },
  );
});

test('a fix is offered only where the setting and its unit are certain', async (t) => {
  const files = {
    'a.js': `export function open({ timeout = 1000, maxAge = 600, mode = 'r', onlyHeader = false, tags = ['a'] }) {
      setTimeout(() => done(), timeout);
    }
    export function reply(err, opts) {
      if (!err.statusCode) err.statusCode = 400;
      var saveAgain = opts.resave;
      if (saveAgain === undefined) saveAgain = true;
      const answers = opts.respond === undefined || opts.respond === true;
    }
    export function copy({ mode = 'w' }) {}`,
    'site.py': 'class Site:\n    site_url = "/"',
  };
  const whole = (text: string, mark = '') => [text, text.replace(/.*\n/s, '') + mark] as const;
  await assertFindings(t, files, [
    whole('`timeout` defaults to 1000 seconds.', '>1'),
    whole('`maxAge` defaults to 900 seconds.'),
    whole('With `onlyHeader` `true` (the default), no body is sent.'),
    whole('`resave` defaults to `false`.', '>true'),
    whole('`respond` defaults to `false`.', '?'),
    whole('By default, `site_url` is `/home`.', '>/'),
    whole("`tags` defaults to `['a', 'b']`."),
    whole("`onlyHeader` defaults to `'x-id'`.", '?'),
    whole("`mode` defaults to `'x'`.", '?'),
    whole("## copy()\n\n`mode` defaults to `'r'`.", '>w'),
    ['`maxAge` defaults to 600 seconds.'],
    ['By default, `site_url` is `/`.'],
    ['`statusCode` defaults to 302.'],
    ['`timeout` is the number of seconds to wait. It defaults to 1.'],
    ['`maxAge` does not apply to 404 handlers.'],
    ['If `CI` is set, `timeout` defaults to 5 seconds.'],
  ]);
});

test('in a large project a default is an error only if it is tied to the sentence', async (t) => {
  const files = {
    ...Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`kiln/m${index}.py`, ''])),
    'kiln/a.py': 'MAX_HEAT = 9\ndef scan(skip_notes=False, pot_size=2): pass\nadd_option("skip-notes", True)',
  };
  await assertFindings(t, files, [
    ['`MAX_HEAT` defaults to 1.', '`MAX_HEAT` defaults to 1.?'],
    ['`pot_size` defaults to 1.', '`pot_size` defaults to 1.?'],
    ['## scan()\n\n`pot_size` defaults to 1.', '`pot_size` defaults to 1.>2'],
    ['`skip_notes` defaults to `True`.'],
    ['`MAX_HEAT` defaults to `1` (`9` outside a project).'],
  ]);
});

test('a guess decides no verdict', async (t) => {
  const project = projectWith(t, { 'a.js': 'function a({ size = 1 }) {}\nfunction b({ size = 2 }) {}' });
  const { findings, reports } = await project.check('`size` defaults to 3.');
  assert.deepEqual(
    [findings.map(({ severity }) => severity), reports.map(({ verdict }) => verdict)],
    [['warning'], ['unverifiable']],
  );
});
