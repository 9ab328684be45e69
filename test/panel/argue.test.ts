import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { headline } from '../../src/presentation/wording.js';
import { pinNode, smallestFlip } from '../../src/reasoning/report/argue.js';
import { addStatement } from '../../src/reasoning/extend.js';
import { fakeModels, never, sampleReport } from '../fakes.js';
import { hugeReport } from '../presentation/reports.js';
import { startPanelHost, type PanelHost } from './panel-host.js';
import { done, STATES } from './states.js';

let host: PanelHost;
before(async () => (host = await startPanelHost()));
after(() => host.close());
afterEach(() => assert.deepEqual(host.faults, []));

const report = sampleReport();
const checkId = 'one';
const button = (name: string | RegExp) => host.page.getByRole('button', { name }).first();
const statement = (name: string) => host.page.getByRole('treeitem', { name });
const announced = () => host.page.getByRole('status').textContent();
const focused = () => host.page.locator(':focus').innerText();
const press = async (...keys: string[]) => {
  for (const key of keys) await host.page.keyboard.press(key).then(host.settle);
};

test('a pin solves again in the page and tells the host; undo takes it back', async () => {
  await host.show(done(report));
  await statement('Whales are mammals.').click();
  await button('Pin false').click();
  const pinned = pinNode(report, 'F0', false);
  assert.notEqual(headline(pinned), headline(report));
  assert.equal(await announced(), headline(pinned));
  await button('Undo').click();
  assert.equal(await announced(), headline(report));
  const [afterPin, afterUndo] = await host.sent();
  assert.equal(afterPin?.type === 'reportChanged' && headline(afterPin.report), headline(pinned));
  assert.deepEqual(afterUndo, { type: 'reportChanged', checkId, report });
});

test('a verdict that rests on a pin says so wherever it appears', async () => {
  await host.show(done(pinNode(report, 'claim', true)));
  await host.post({ type: 'select', nodeId: 'F0' });
  for (const place of ['h1', '.card.root', '.details footer', '[role=status]']) {
    assert.match((await host.page.locator(place).textContent())!, /Supported.*by your pins/, place);
  }
  await button('Clear 1 pin').click();
  assert.equal(await announced(), headline(report));
});

test('what would change the verdict can be tried as one step', async () => {
  const paper = sampleReport({ method: 'paper' });
  const pins = smallestFlip(paper)!;
  await host.show(done(paper));
  await button('What would change').click();
  assert.equal(await host.page.locator('.flip li').count(), pins.length);
  await button('Try it').click();
  assert.match((await announced())!, /\(by your pins\): [5-9]\d% likely/);
  await press('Control+z');
  assert.equal(await announced(), headline(paper));
});

test('an added statement survives a failure, waits for the host, and can be undone', async () => {
  const text = 'Whales are big fish.';
  const input = host.page.getByRole('textbox');
  await host.show(done(report));
  await input.fill(text);
  await press('Enter');
  assert.deepEqual(await host.sent(), [{ type: 'addStatement', checkId, text }]);

  await host.post({ type: 'state', state: done(report, { busy: 'Weighing your statement' }) });
  await statement('Whales are mammals.').press('f');
  await button('Cancel').click();
  assert.deepEqual(await host.sent(), [{ type: 'cancel' }]);

  await host.post({
    type: 'state',
    state: done(report, { failure: { code: 'crashed', message: 'It stopped.' } }),
  });
  assert.equal(await host.page.getByRole('alert').innerText(), 'It stopped.');
  assert.equal(await input.inputValue(), text);

  await host.post({ type: 'state', state: done(await addStatement(report, text, fakeModels(), never)) });
  assert.equal(await statement(text).getAttribute('aria-selected'), 'true');
  assert.equal(await input.inputValue(), '');
  await button('Undo').click();
  assert.equal(await statement(text).count(), 0);
});

test('a report too tangled to solve says so, and keeps its verdict', async () => {
  const nodes = hugeReport().nodes.slice(0, 40);
  const relations = nodes.flatMap(({ id: from }, index) =>
    nodes.slice(0, index).map(({ id: to }) => ({ from, to, kind: 'supports', strength: 0.9 }) as const),
  );
  for (const attempt of [
    () => statement('Empire State').first().press('t'),
    () => button('What would change').click(),
  ]) {
    await host.show(done({ ...report, nodes, relations }));
    await attempt();
    assert.doesNotMatch(await host.page.getByRole('alert').innerText(), /Unexpected/);
    assert.equal(await announced(), headline(report));
    assert.deepEqual(await host.sent(), []);
  }
});

test('undo does not reach into another check', async () => {
  await host.show(done(report));
  await statement('Whales are mammals.').press('f');
  await host.post({ type: 'state', state: { ...STATES.compound, checkId: 'two' } });
  await host.sent();
  await press('Control+z');
  assert.deepEqual(await host.sent(), []);
});

test('the keyboard walks, folds, selects and pins, in the graph and in the outline', async () => {
  for (const width of [1280, 320]) {
    await host.show(done(report), { width });
    await host.page.getByRole('textbox').focus();
    for (let tabs = 0; tabs < 20 && !(await focused()).startsWith('Claim'); tabs++) await press('Tab');
    await press('End');
    assert.match(await focused(), /Dolphins/);
    await press('ArrowLeft', 'ArrowLeft');
    assert.equal(await statement('Dolphins').count(), 0);
    await press('ArrowRight', 'ArrowRight');
    assert.match(await focused(), /Dolphins/);
    await press('Home', 'ArrowDown', 'Enter', 'Tab');
    assert.equal(await focused(), 'Pin true');
    await press('Space', 'Escape');
    assert.match(await focused(), /Pinned true.*Whales are mammals/s);
    assert.equal(await host.page.locator('.details').count(), 0);
    await press('t');
    assert.match(await focused(), /Accepted/);
  }
});

test('a selection shows the negation, both probabilities and the links, and dims the rest', async () => {
  await host.show(done(report));
  await statement('Every animal').click();
  const details = await host.page.locator('.details').innerText();
  assert.match(
    details,
    /60% true.*Not every animal.*80% true.*Contradicts Dolphins.*Supports Whales are fish/s,
  );
  assert.deepEqual(await host.page.locator('.dimmed .card-text').allInnerTexts(), [
    'Whales are mammals.',
    'Whales breathe air with lungs.',
  ]);
});

test('a link from the hover unfolds a pruned statement', async () => {
  await host.show(done(report));
  assert.equal(await statement('lay eggs').count(), 0);
  await host.post({ type: 'select', nodeId: 'T1' });
  assert.equal(await statement('lay eggs').getAttribute('aria-selected'), 'true');
});

test('a provisional report shows its tree and no verdict', async () => {
  await host.show(STATES.running);
  await statement('Whales are mammals.').click();
  await press('f');
  assert.doesNotMatch(await host.page.locator('main').innerText(), /Refuted|Unclear|likely|Accepted|Pin/);
  await host.page.getByText('So far it leans false.').waitFor();
  assert.deepEqual(await host.sent(), []);
});

test('a brief report says so and asks once for its tree, unless it came from a file', async () => {
  await host.show({ ...STATES.brief, origin: undefined });
  await host.page.getByText('not asked for reasons').waitFor();
  await host.settle();
  assert.deepEqual(await host.sent(), []);
  await button('Ask the model').click();
  assert.deepEqual(await host.sent(), [{ type: 'growTree', checkId }]);

  await host.show(STATES.brief);
  await host.page.waitForFunction('sent.length > 0');
  await host.post({ type: 'state', state: { ...STATES.brief, busy: 'Asking' } });
  await host.post({ type: 'state', state: STATES.brief });
  await host.post({ type: 'state', state: done(report) });
  assert.deepEqual(await host.sent(), [{ type: 'growTree', checkId }]);
  assert.equal(await button('Undo').getAttribute('aria-disabled'), 'true');
});

test('each action sends its message', async () => {
  const cases = [
    [STATES.empty, ['Choose a model'], { type: 'chooseModel' }],
    [STATES.downloading, ['Cancel'], { type: 'cancel' }],
    [STATES.error, ['Try again'], { type: 'retry' }],
    [STATES.compound, ['Apply'], { type: 'applyCorrection', checkId }],
    [STATES.compound, ['Copy as Markdown'], { type: 'copyMarkdown', checkId }],
    [STATES.compound, ['Save as', 'SVG'], { type: 'save', checkId, format: 'svg' }],
    [STATES.compound, ['notes.md:12'], { type: 'openOrigin', checkId }],
    [
      STATES.compound,
      ['Canberra is the largest', 'Dig deeper'],
      { type: 'digDeeper', checkId, nodeId: 'P1' },
    ],
    [STATES.unclear, ['docs/deploy.md:12'], { type: 'openSource', checkId, nodeId: 'E0' }],
    [STATES.supported, ['Ask the model'], { type: 'digDeeper', checkId, nodeId: 'claim' }],
    [STATES.refuted, ['Empire State', 'Pin true', 'Keep as'], { type: 'keepFact', checkId, nodeId: 'F0' }],
  ] as const;
  for (const [state, names, message] of cases) {
    await host.show(state);
    for (const name of names) await button(name).click();
    assert.deepEqual((await host.sent()).at(-1), message);
  }
});
