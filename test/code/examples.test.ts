import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chainAt, isCall } from '../../src/code/page/chain.js';
import { projectWith } from '../evidence/project.js';
import { assertFindings } from './findings.js';

const fenced = (language: string) => (code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

const PYTHON = {
  'package.json': '{"name": "tools"}',
  'Gruntfile.js': 'run();',
  'pyproject.toml': '[project]\nname = "kiln"',
  'src/kiln/__init__.py':
    'from .oven import Oven as Oven, fire\nfrom .glazes import *\nLOG = "kiln.audit_log"',
  'src/kiln/glazes.py': 'def mix(*colours, **options): pass\ndef dry_slowly(pot, hours=2): pass',
  'src/kiln/oven.py': `import requests
class Base:
    def preheat(self, degrees=200): pass
class Oven(Base):
    def __init__(self, shelves, *, max_heat=900):
        self.shelves = shelves
    def load(self, pot): pass
class Remote(requests.Session): pass
class Anything:
    def __getattr__(self, name): pass
def fire(pot, hours=8) -> Oven: pass`,
};

test("Python's examples are followed from their imports to members and arguments", async (t) => {
  const py = (code: string) => fenced('python')(`import kiln\n${code}`);
  await assertFindings(t, PYTHON, [
    [py('from kiln import Oven, Furnace'), 'Furnace'],
    [py('from kiln.ovens import Oven'), 'ovens>oven'],
    [py('kiln.load(1)'), 'load'],
    // With no import, `kiln` may be the reader's own oven.
    [fenced('python')('kiln.ovens()'), 'ovens?'],
    [fenced('python')('kiln.load(1)\nkiln.preheat()')],
    [py('o = kiln.Oven(2)\no.preheat()\no.prehaet()\no.mix()'), 'prehaet>preheat', 'mix'],
    [py('kiln.Oven(2, maxheat=3)'), 'maxheat>max_heat'],
    [py('kiln.Oven(2, 3)'), '(2, 3)'],
    [py('kiln.fire(hours=1)'), '(hours=1)?'],
    [py('class Big(kiln.Oven): pass\nBig(2, colour=1).anything()'), 'colour?'],
    [py('with kiln.Oven(2) as o:\n    o.load(pot=1, shelf=2)'), 'shelf?'],
    ['>>> import kiln\n>>> kiln.fire(1, minutes=2)\nkiln.output'.replace(/^/gm, '    '), 'minutes'],
    [fenced('')('dry_slowly(pot, days=2)'), 'days?'],
    [py('kiln.mix(1, 2, sheen=3)\nkiln.Oven(2).shelves\nkiln.Oven.load(o, pot)\nkiln.fire(*a)')],
    [py('from kiln.oven import Remote, Anything\nRemote().mount(1)\nAnything().at_all')],
    [py('from other import Oven\nOven(1, 2, 3).bake()')],
    [py('o = kiln.Oven(2)\no.label = 1\nprint(o.label)')],
    [`Older versions had this:\n\n${py('kiln.bake()')}`],
    [`<!-- maieutic-ignore-file -->\n\nRun this.\n\n${py('kiln.bake()')}`],
    [fenced('text')('import kiln\nkiln.bake()')],
    ['The logger is `kiln.audit_log`, and the file is `kiln.toml`.'],
  ]);
});

test("Sphinx's directives and roles are held against signatures", async (t) => {
  const rst = (text: string) => `.. currentmodule:: kiln\n\n${text}\n`;
  await assertFindings(
    t,
    PYTHON,
    [
      [rst('.. function:: fire(pot[, hours=8])')],
      [rst('.. function:: fire(pot, hours=6)'), '6'],
      [rst('.. function:: fire(pot, minutes=8)'), 'minutes?'],
      [rst('.. function:: fire(hours, pot)'), '(hours, pot)?'],
      [rst('.. function:: fire(pot)\n\n   :param int days: How long.'), 'days?'],
      [rst('.. class:: Oven(shelves)\n\n   .. method:: load(pot)\n\n   .. method:: un_load()'), 'un_load?'],
      [rst('.. autoclass:: oven.OVen'), 'OVen>Oven'],
      [rst('See :meth:`Oven.prehaet` and :class:`~kiln.Oven`.'), 'prehaet>preheat'],
      [rst('See :attr:`~oven.Oven.shelvs`.'), 'shelvs>shelves'],
      ['.. class:: Oven(shelves)\n\n   .. method:: load(pot, shelf=1)', 'shelf?'],
      [rst('See :class:`OrderedDict`, :mod:`ovens` and :func:`os.path.join`.')],
    ],
    'docs/api.rst',
  );
});

const JAVASCRIPT = {
  'package.json': '{"name": "kiln", "dependencies": {"clay": "1"}}',
  'index.js': `const clay = require('clay');
    class Oven extends EventEmitter {
      constructor(options) { this.heat = options.maxHeat; }
      load(pot, shelf) { this.emit('loaded'); }
      unload() { process.exit(); }
    }
    class Wheel extends clay.Wheel {}
    function Tray() { this.size = 1; }
    Tray.prototype.fill = function () {};
    Tray.prototype.empty = function () {};
    module.exports = { Oven, Wheel, Tray };`,
};

test("JavaScript's examples are followed to members, options and events", async (t) => {
  const js = (code: string) =>
    fenced('js')(`const { Oven, Wheel } = require('kiln');\nconst oven = new Oven();\n${code}`);
  await assertFindings(t, JAVASCRIPT, [
    [js('oven.load(1); oven.exit();'), 'exit?'],
    [js('oven.unlaod();'), 'unlaod>unload'],
    [js('new Oven({ maxHaet: 1 });'), 'maxHaet>maxHeat'],
    [js('new Oven({ maxHeat: 1, colour: 2 });'), 'colour?'],
    [js("new Oven({ option: 'value' });"), 'option?'],
    [js('oven.load(1, 2, 3);'), '(1, 2, 3)?'],
    [js("oven.on('loaded', f).on('error', f);\noven.on('cooled', f);"), 'cooled?'],
    [fenced('js')('run((tray) => { tray.fill(); tray.empty(); tray.wipe(); });'), 'wipe?'],
    [fenced('js')("run((stream) => stream.on('loading', f));")],
    [js("oven.load(require('kiln-fan'));\noven.blow();")],
    ['### oven.load(shelf, pot)', '(shelf, pot)?'],
    [js('new Wheel().spin(); oven.setMaxListeners(1); oven.load({ colour: 1 });')],
    [js("oven.decorate('glow'); oven.glow(); oven.decorate = 1;")],
    [fenced('js')('tray.wipe(); tray.polish(); tray.fill();')],
  ]);
});

test('imports are held against the entry points and the dependencies', async (t) => {
  const js = fenced('js');
  const files = {
    'package.json': JSON.stringify({
      name: 'kiln',
      exports: { '.': { import: './index.js' }, './glazes': './glazes.js', './parts/*': './parts/*.js' },
      dependencies: { 'kiln-clay-body': '1' },
    }),
    'index.js': "export { fire } from './oven.js';",
    'oven.js': 'export function fire() {}\nexport function cool() {}',
  };
  await assertFindings(t, files, [
    [js("import { fire, cool } from 'kiln';"), 'cool?'],
    [js("import a from 'kiln/glaze';"), 'kiln/glaze>kiln/glazes'],
    [js("import a from 'kiln-clay-stream';"), 'kiln-clay-stream?'],
    [
      js(
        "import a from 'kiln/parts/door';\nimport b from 'kiln-clay-body-extra';\nimport c = require('kiln');",
      ),
    ],
  ]);
  await assertFindings(
    t,
    { ...files, 'package.json': '{"name": "kiln"}', 'index.js': "export * from './oven.js';" },
    [[js("import { cool } from 'kiln';\nrequire('kiln/oven');\nrequire('kiln/wheel');"), 'kiln/wheel?']],
  );
});

test('an example that uses another variable than it defines', async (t) => {
  const js = fenced('js');
  await assertFindings(t, JAVASCRIPT, [
    [js('try { run(); } catch (error) { console.log(err); }'), 'err?'],
    [js('const potShelf = make();\nshelf.clear();'), 'shelf?'],
    [js('const pot = pots.at(0);\nrun((request) => {});\nlog(req);')],
    [`${js('const err = make();')}\n\n${js('run((error) => log(err));')}`],
  ]);
});

test("a callback is held against those in the project's code", async (t) => {
  const files = { ...JAVASCRIPT, 'test/a.js': "oven.hook('preHeat', (pot, shelf, heat, done) => done());" };
  await assertFindings(t, files, [
    [fenced('js')("hook('preHeat', (pot, shelf, done) => done());"), 'pot, shelf, done?'],
    [
      fenced('js')(
        "hook('preHeat', (a, b, c, done) => done());\nhook('preHeat', async (pot, shelf, heat) => {});",
      ),
    ],
  ]);
});

test('prose that gives a function an argument is held against its signature', async (t) => {
  await assertFindings(t, PYTHON, [
    ['See the `shelves` argument of `kiln.fire`.', 'shelves?'],
    ["See `kiln.fire`'s `hours` argument, and the `sheen` parameter to `kiln.mix()`."],
  ]);
});

test('a misspelt name is found in a block of any language', async (t) => {
  const files = { 'index.js': 'export const f = ({ temperature, contract }) => temperature + contract;' };
  await assertFindings(t, files, [
    [fenced('yaml')('temprature: 900\ncontrast: 1'), 'temprature?'],
    [fenced('sh')('winningContract=1\necho $wnningContract'), 'wnningContract?'],
    [fenced('yaml')('temperatures: 900 # a temprature')],
  ]);
});

test('a listing of options is held against their names and defaults', async (t) => {
  const files = { 'index.js': 'export function f({ maxHeat = 900, minHeat = 20, coolDown = 5000 }) {}' };
  await assertFindings(t, files, [
    [fenced('js')('const o = { maxHeat: 1, minHeat: 2, coolDown: 3, shelves: 4 };'), 'shelves?'],
    [fenced('js')('const o = { maxHeat: 1, minHeat: 2, potCount: 3, shelves: 4 };')],
    [
      fenced('yaml')('maxHeat: 800 # default\nminHeat: 30 # defaults to 20\ncoolDown: 1 # default: 5'),
      '800?',
    ],
    [
      fenced('text')('  -m, --max-heat <n>\n      How hot (default: 700)\n  --min-heat <n>  [default: 20]'),
      '700?',
    ],
  ]);
});

test("a fragment's variable is what the project's own code gives that name to", async (t) => {
  const py = fenced('python');
  await assertFindings(t, { ...PYTHON, 'tests/test_a.py': 'import kiln\nbox = kiln.Oven(2)' }, [
    [py('box.preheat()\nbox.load(1)\nbox.scrub()'), 'scrub?'],
    [py('box.open()\nbox.scrub()')],
  ]);
});

test('an override takes what its base is given', async (t) => {
  const py = (code: string) => fenced('python')(`import kiln\nclass Big(kiln.Oven):\n    ${code}`);
  await assertFindings(t, PYTHON, [
    [py('def load(self): pass'), 'load?'],
    [py('def load(self, *args): pass\n    def preheat(self): pass\n    def __init__(self): pass')],
  ]);
});

test('constants and the names of hooks are held against their kin', async (t) => {
  const files = {
    'package.json': '{"name": "kiln"}',
    'index.js':
      "exports.hook = (name) => name === 'preHeater' && [ERR_A, KILN_DOOR_A, KILN_DOOR_B, KILN_DOOR_C];",
  };
  await assertFindings(t, files, [
    [fenced('sh')('KILN_DOOR_SEAL=1 OTHER_DOOR_SEAL=1 KILN_DOOR_A=1 run'), 'KILN_DOOR_SEAL?'],
    [fenced('js')("require('kiln').hook('preHeated');\nother.hook('preHeated');"), 'preHeated?'],
  ]);
});

test('a note names a release that the changelog skips', async (t) => {
  await assertFindings(t, { ...PYTHON, 'CHANGELOG.md': '## 3.0.0\n\n## 2.3.1\n\n## 2.2.0' }, [
    ['Added in version 2.4.', '2.4?'],
    ['Added in version 2.3.\n\nAdded in version 3.1.\n\nAdded in version 1.4.'],
  ]);
});

test("Go's examples are held against the package", async (t) => {
  const files = {
    'go.mod': 'module example.com/kiln',
    'oven.go': 'package kiln\ntype Oven struct { Shelves int }\nfunc New() *Oven { return nil }',
    'load.go': 'package kiln\nfunc (o *Oven) Load() {}',
  };
  await assertFindings(t, files, [
    [fenced('go')('o := kiln.New()\no.Load()\no.Bake()\nkiln.Load()'), 'Bake', 'Load?'],
    [fenced('go')('var o = &kiln.Oven{Shelves: 1, Doors: 2}'), 'Doors?'],
  ]);
});

test('flags are those that the parser declares', async (t) => {
  const list = (flag: string) => `- \`--fast\`\n- \`--slow\`\n- \`--dry-run\`\n- \`${flag}\``;
  for (const [name, code] of [
    ['cli.py', 'for f in "--fast", "--slow", "--dry-run", "--reloader": add(f)\nheat = 1'],
    [
      'cli.go',
      'package a\nfunc f() { flag.Bool("fast"); flag.Bool("slow"); c.Flags().BoolVar(&heat, "dry-run") }',
    ],
    [
      'cli.rs',
      'struct A { #[arg(long)] fast: u8, #[arg(long = "slow")] heat: u8 }\nfn f() { a.long("dry-run"); }',
    ],
  ] as const) {
    await assertFindings(t, { [name]: code, 'package.json': '{"bin": {"kiln": "a"}}' }, [
      [list('--no-fast')],
      [list('--heat'), '--heat?'],
      [list('--reload'), '--reload?'],
      [fenced('sh')('kiln --fast \\\n  --dryrun -- --other | sort --unique'), '--dryrun>--dry-run'],
      ['Pass `-slow` to wait.', '-slow?'],
      [fenced('sh')('kiln -slow'), '-slow>--slow'],
      [fenced('py')('add("--mine")') + '\n\n' + fenced('sh')('kiln --mine')],
    ]);
  }
});

test('a count is held against the list that it announces', async (t) => {
  await assertFindings(t, JAVASCRIPT, [
    ['There are two firing modes:\n\n- low\n- mid\n  - inner\n- high\n\nMore.', 'two?'],
    ['There are two firing modes: `low`, `mid` and `high`.', 'two?'],
    ['There are three firing modes: `low`, `mid` and `high`.'],
    ['There are three firing modes:\n\n- low\n- mid\n\n  More on it.\n\n- high'],
  ]);
});

test('no example makes the checks fail, and every name is where the document has it', async (t) => {
  const piece = fc.constantFrom(
    ..."kiln . Oven ( ) [ ] , = * ' import from class with as : \n é😀 fire >>>".split(' '),
    ' ',
  );
  const projects = [projectWith(t, PYTHON), projectWith(t, JAVASCRIPT)];
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25 }), async (pieces) => {
      const code = pieces.join('');
      const chain = chainAt(`fire(${code})`, 0);
      for (const { value } of chain?.steps.filter(isCall).flatMap(({ args }) => args) ?? [])
        assert.equal(`fire(${code})`.slice(value.span.start, value.span.end), value.text);
      for (const project of projects) {
        const text = `${fenced('py')(code)}\n${fenced('js')(code)}\n\n\`${code}\``;
        for (const { span } of (await project.check(text)).stale) assert.ok(span.end <= text.length);
      }
    }),
    { seed: 18, numRuns: 100 },
  );
});
