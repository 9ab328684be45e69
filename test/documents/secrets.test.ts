import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { MASK } from '../../src/documents/document.js';
import { readDocument } from '../../src/documents/read.js';
import { maskSecrets } from '../../src/documents/secrets/mask.js';

/** "§" stands for the secret. Whatever else a sample holds after "kept" must stay. */
const SECRETS = {
  'a.js': [
    `function f({ dbPass = '§', size = 'kept' }) {}`,
    `const encryptionKey = "§", other = 'kept';`,
    `const gh = process.env.GITHUB_TOKEN || '§';\nconst a = 'kept';`,
    `const gh = process.env['GITHUB_TOKEN'] ??\n  '§';`,
    `const A = '§';\nconst B = A;\nfunction f(password = B, mode = 'kept') {}`,
    `const url = 'jdbc:mysql://h/db?password=§&ssl=kept';`,
    `const url = 'amqp://guest:§@kept/';`,
    `const url = 'Server=h;Pwd=§;Database=kept';`,
    `const headers = { Authorization: 'Basic §', Accept: 'kept' };`,
    `const secrets = {\n  mail: '§',\n  chat: ['§'],\n};\nlet a = 'kept';`,
    `program.option('-p, --password <text>', 'what to log in with', '§').name('kept');`,
    `if (given.password === '§') run('kept');`,
    `// password: §\nlet a = 'kept';`,
    'const apiKey = `§`;',
  ],
  'a.ts': [`class A { private readonly clientSecret?: string = '§'; name = 'kept' }`],
  'a.py': [
    `def f(db_password: str = "§", user="kept"): pass`,
    `mail = os.environ.get("SMTP_PASS", "§")`,
    `p.add_argument("--api-key", help="kept", default="§")`,
    `SECRET_KEY = """\n§\n"""\nNAME = "kept"`,
    `PASSWORD_ADMIN = (\n    "§"\n)`,
  ],
  'a.go': [`var signingKey = []byte("§")`, `flag.String("password", "§", "")`],
  'a.rs': [`const API_TOKEN: &str = "§";`],
  'A.java': [`source.setPassword("§"); source.setUser("kept");`],
  'a.toml': [`db = { host = "kept", password = "§" }`, `[secrets]\nmail = "§"\n[other]\na = "kept"`],
  'a.ini': [`[db]\npassword = two § words\nhost = kept`, `; pwd=§`],
  'a.properties': ['spring.datasource.password=§\na=kept', 'db.password=${GIVEN:§}'],
  'a.yaml': [
    `db:\n  password: §\n  host: kept`,
    `db: { password: §, host: kept }`,
    `inputs:\n  password:\n    default: §\n  user: kept`,
    `token: |\n  §\nname: kept`,
    `env:\n  - name: DB_PASSWORD\n    value: §\n  - name: kept`,
    `environment:\n  - DB_PASSWORD=§`,
  ],
  'a.json': [`{"db": {"password": "§", "host": "kept"}}`],
  'a.xml': [`<password>§</password><host>kept</host>`, `<add key="ApiKey" value="§" note="kept"/>`],
  'a.sh': [`export API_TOKEN=§`, 'DB_PASS="${DB_PASS:-§}"', `PGPASSWORD=§ psql`],
  Dockerfile: ['ENV DB_PASSWORD §'],
  'a.md': [`Password: §\n\nkept`, `**Password:** §`, 'Run `login --password=§` as kept.'],
};

for (const [path, samples] of Object.entries(SECRETS)) {
  test(`${path}: a secret is masked, and what stands beside it is not`, () => {
    for (const sample of samples) {
      for (const text of [sample, sample.replaceAll('\n', '\r\n')]) {
        const masked = maskSecrets(path, text.replaceAll('§', 'opensesame')).text;
        assert.doesNotMatch(masked, /sesame/, sample);
        assert.equal(masked.includes('kept'), sample.includes('kept'), sample);
      }
    }
  });
}

test('a token is masked by its shape, under any name', () => {
  // Joined here, so that no scanner takes this file for a leak.
  for (const secret of [
    `ghp_${'abcdef'.repeat(6)}`,
    `xoxb-${'1234-'.repeat(2)}abcdefgh`,
    `AKIA${'ABCD'.repeat(4)}`,
    `eyJ${'hbGciOi'.repeat(2)}.${'eyJzdWIi'.repeat(2)}.abcd`,
    'q7Zk2LmX9vB4nR8tW1yH5c',
  ]) {
    assert.equal(maskSecrets('a.md', `Use ${secret} here.`).text, `Use ${MASK.repeat(secret.length)} here.`);
  }
  const key = `-----BEGIN ${'PRIVATE'} KEY-----\nsesame\nsesame\n-----END PRIVATE KEY-----`;
  for (const text of [
    key,
    'The password is sesame42.',
    'Send Bearer sesame42 too.',
    'stripeKey = "sesame42"',
  ])
    assert.doesNotMatch(maskSecrets('a.txt', text).text, /sesame/);
});

test('harmless settings and prose are left as they are', () => {
  const harmless = {
    'a.ts': [
      `const maxTokens = 100, passThrough = true, bypass = 'cache', author = 'Ada', keyboard = 'dvorak';`,
      `const o = { sortKey: 'name', key: 'port', auth: 'basic', tokenizer: 'bpe', passwordField: 'pw' };`,
      `const tokenUrl = 'https://example.com/oauth2/token', keyFile = 'certs/site2.pem', tokenTtl = '3600000ms';`,
      `interface A { password: string; mode: 'fast' }`,
      `const token = sign(payload, { expiresIn: '1h' }), url = 'http://localhost:8080/@scope/name';`,
      `const Token = require('./token'), kept = all.filter(token => token.type !== 'Comment');`,
      'const password = given; fail(`Bad value, given: ${text}`); log(`done`);',
      `const getToken = () => { log('asked'); };`,
      `const password = process.env['DB_PASSWORD']; const q = 'password=' + given + '&mode=fast';`,
      `const commit = '9fceb02d0ae598e95dc970b74767f19372d61af8', name = 'convertUtf8ToBase64String';`,
    ],
    'a.yaml': ['max_tokens: 100\nuse_password: false\ntoken: ${{ secrets.TOKEN }}\npassword_min_length: 12'],
    'a.md': [
      'The key is to start early. The password is required. The token is base64-encoded.',
      'See https://example.com/document/d/q7Zk2LmX9vB4nR8tW1yH5c/edit.',
      'Token: a unit of text. Bearer tokens expire. Basic authentication is off.',
      '| `password` | string | The password |\n\n- `token`: `string`\n\n`dbPass` defaults to `"changeme"`.',
    ],
  };
  for (const [path, texts] of Object.entries(harmless))
    for (const text of texts) assert.equal(maskSecrets(path, text).text, text);
});

test('masking keeps every offset and line, and changes nothing but what it masks', () => {
  const pieces = [
    ...`'"\`\n\r =:,([{}])\\#😀`,
    'password',
    'apiKey',
    'x1y2z3w4',
    '://',
    '@',
    '"""',
    '${',
    '\n  ',
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' })
    .map((all) => all.join(''));
  fc.assert(
    fc.property(fc.constantFrom('a.js', 'a.ini', 'a.md'), texts, (path, text) => {
      const masked = maskSecrets(path, text).text;
      assert.equal(masked.length, text.length);
      for (let at = 0; at < text.length; at++)
        assert.ok(masked[at] === text[at] || (masked[at] === MASK && !/[\r\n]/.test(text[at])));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a file of nothing but names of secrets is read to its end', () => {
  for (const piece of ['key=', 'key:(', 'key: "', 'key:\n ', '[key]\n', 'token=A;A=B;'])
    for (const path of ['a.js', 'a.yaml'])
      assert.doesNotMatch(
        maskSecrets(path, `${piece.repeat(20_000)}\n\nghp_${'sesame'.repeat(6)}`).text,
        /sesame/,
      );
});

test('a sentence with a secret is left out and named, and no part of the document holds it', async () => {
  const text = '# Use https://me:sesame@host\n\nTin is soft. Open `db://me:sesame@host` now. Lead is heavy.';
  const document = await readDocument('a.md', text);
  assert.doesNotMatch(JSON.stringify(document), /sesame/);
  assert.deepEqual(
    document.sentences.map(({ span }) => text.slice(span.start, span.end)),
    ['Tin is soft.', 'Lead is heavy.'],
  );
  assert.match(document.notices.join(), /Line 3: .*secret/);
});

test('a sentence that names the mask is read, and one with a masked secret is not, however short', async () => {
  const read = async (text) => (await readDocument('a.md', text)).sentences.map(({ text }) => text);
  assert.deepEqual(await read('The sign `▒` is a shade. So is ▒.'), ['The sign ▒ is a shade.', 'So is ▒.']);
  assert.deepEqual(await read('Open `db://me:x@host` now.'), []);
  const { text } = await readDocument('a.md', 'Open `db://me:sesame@host` now.');
  assert.deepEqual(await read(text), []);
});
