import axe from 'axe-core';
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { reportToHtml } from '../../src/presentation/html.js';
import { reportToSvg } from '../../src/presentation/svg.js';
import { fullReport, HOSTILE, hostileReport, hugeReport } from '../presentation/reports.js';
import { startPanelHost, type PanelHost } from './panel-host.js';
import { done, STATES } from './states.js';
import { THEMES } from './themes.js';

let host: PanelHost;
before(async () => (host = await startPanelHost()));
after(() => host.close());
afterEach(() => assert.deepEqual(host.faults, []));

const button = (name: string) => host.page.getByRole('button', { name });
const cards = () => host.page.getByRole('treeitem');
const AWKWARD = `${'W'.repeat(90)} 鲸鱼是哺乳动物而不是鱼类它们用肺呼吸空气并且哺育幼崽 الحيتان ثدييات وليست أسماكا 🐳🐳`;

/** Cards that overlap, text that leaves its card, and a page that scrolls sideways. */
const layoutFaults = () =>
  host.page.evaluate(() => {
    const all = [...document.querySelectorAll('.card')].map((card) => ({
      card,
      box: card.getBoundingClientRect(),
    }));
    const faults = all.flatMap(({ card, box }, index) => {
      const overlaps = all
        .slice(0, index)
        .some(
          ({ box: other }) =>
            box.left < other.right &&
            other.left < box.right &&
            box.top < other.bottom &&
            other.top < box.bottom,
        );
      const spills = [...card.querySelectorAll('.card-head, .card-text')].some(
        (part) => part.scrollWidth > part.clientWidth + 1 || part.getBoundingClientRect().bottom > box.bottom,
      );
      return overlaps || spills ? [`${overlaps ? 'overlaps' : 'spills'}: ${card.textContent}`] : [];
    });
    const wide = [...document.querySelectorAll('html, .summary, .details-body')].filter(
      (part) => part.scrollWidth > part.clientWidth,
    );
    return [...faults, ...wide.map((part) => `too wide: ${part.className || 'page'}`)];
  });

for (const theme of THEMES) {
  test(`axe finds nothing in any state: ${theme}`, async () => {
    await host.page.evaluate(axe.source);
    for (const [name, state] of Object.entries(STATES)) {
      await host.show(state, { theme, width: name === 'compound' ? 320 : 1280 });
      if (name === 'pinned') await host.post({ type: 'select', nodeId: 'T0' });
      const { violations } = await host.page.evaluate<axe.AxeResults>(
        `axe.run({ resultTypes: ['violations'] })`,
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0]!.html} ${nodes[0]!.failureSummary}`),
        [],
      );
    }
  });
}

test('nothing overlaps or is clipped from 300 to 1,600 pixels, in either view', async () => {
  for (const width of [300, 600, 1000, 1600]) {
    for (const state of [
      STATES.refuted,
      STATES.pinned,
      STATES.unclear,
      STATES.grounded,
      done(hostileReport(AWKWARD)),
    ]) {
      await host.show(state, { width });
      await host.post({ type: 'select', nodeId: state.report.nodes[1]!.id });
      for (const view of ['Graph', 'Outline']) {
        await button(view).dispatchEvent('click').then(host.settle);
        assert.ok((await cards().count()) >= state.report.nodes.filter(({ pruned }) => !pruned).length);
        assert.deepEqual(await layoutFaults(), [], `${view} at ${width}`);
      }
    }
  }
});

test('of 100 relations a few are drawn, and all on request', async () => {
  await host.show(STATES.refuted);
  const drawn = () => host.page.locator('.edges .link').count();
  const few = await drawn();
  assert.ok(few >= 3 && few <= 10, String(few));
  await button('All links').click();
  assert.equal(await button('All links').innerText(), `All links (${await drawn()})`);
});

test('200 statements open folded, and can be expanded, fitted, zoomed, panned and reached', async () => {
  const report = hugeReport();
  await host.show(done(report));
  assert.equal(await cards().count(), 19);
  await button('Expand all').click();
  assert.equal(await cards().count(), 200);
  assert.deepEqual(await layoutFaults(), []);

  const frame = host.page.locator('.frame');
  await button('Fit').click();
  assert.ok(
    await frame.evaluate((it) => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth),
  );
  await host.page.getByTitle('Actual size').click();
  await host.page.mouse.move(900, 600);
  await host.page.mouse.down();
  await host.page.mouse.move(800, 300, { steps: 3 });
  await host.page.mouse.up();
  assert.equal(await frame.evaluate((it) => it.scrollTop), 300);
  assert.equal(await host.page.locator('.details').count(), 0);

  await host.post({ type: 'select', nodeId: report.nodes.at(-1)!.id });
  const [card, room] = [
    (await host.page.locator('[aria-selected=true]').boundingBox())!,
    (await frame.boundingBox())!,
  ];
  assert.ok(
    card.y >= room.y &&
      card.y + card.height <= room.y + room.height &&
      card.x + card.width <= room.x + room.width,
  );
});

test('in one column the details never cover the selected statement, and using them moves nothing', async () => {
  for (const width of [320, 600]) {
    await host.show(STATES.refuted, { width });
    await host.post({ type: 'select', nodeId: 'T1' });
    const selected = host.page.locator('[aria-selected=true]');
    const [card, details] = [
      (await selected.boundingBox())!,
      (await host.page.locator('.details').boundingBox())!,
    ];
    assert.ok(card.y >= 0 && card.y + card.height <= details.y, `at ${width}`);
    await host.page.keyboard.press('Tab');
    assert.deepEqual(await selected.boundingBox(), card);
  }
});

test('markup in a report stays text', async () => {
  await host.show(done(hostileReport(), { origin: HOSTILE, failure: { code: 'x', message: HOSTILE } }));
  await host.post({ type: 'select', nodeId: 'F0' });
  assert.equal(await host.page.locator('.claim').textContent(), HOSTILE);
  assert.equal(await host.page.locator('main :is(img, script, a, b, code)').count(), 0);
});

test('control and direction characters are replaced wherever they would be drawn', async () => {
  const text = 'Whales \u202eare\u0007 fish.';
  await host.show(done(hostileReport(text), { origin: text, failure: { code: 'x', message: text } }));
  await host.post({ type: 'select', nodeId: 'F0' });
  assert.equal(await host.page.locator('.claim').textContent(), 'Whales \ufffdare\ufffd fish.');
  assert.doesNotMatch(await host.page.locator('main').innerHTML(), /(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
});

test('a passage hangs from its reason, and a refuting reason has no green arrow', async () => {
  await host.show(STATES.grounded);
  assert.equal(await host.page.locator('.edges .idle').count(), 1);
  const card = (name: RegExp) => host.page.getByRole('treeitem', { name });
  assert.match((await card(/Overruled.*by a source.*opened its borders/).getAttribute('class'))!, /false/);
  await card(/^Contradicted by/)
    .getByText('history.md:7')
    .click();
  assert.deepEqual(await host.sent(), [{ type: 'openSource', checkId: 'one', nodeId: 'E0' }]);
  await card(/^Against/).click();
  await host.page.getByText('Contradicts the negation of').waitFor();
  // The one arrow is that of its passage.
  assert.equal(await host.page.locator('.edges .link.supports').count(), 1);
});

test('motion stops when the reader asks for less', async () => {
  const moving = () => host.page.evaluate(() => document.getAnimations().length);
  await host.page.emulateMedia({ reducedMotion: 'no-preference' });
  await host.show(STATES.running);
  assert.ok((await moving()) > 0);
  await host.page.emulateMedia({ reducedMotion: 'reduce' });
  assert.equal(await moving(), 0);
});

test('the exports are well formed and accessible, and keep their text inside the cards', async () => {
  const page = await host.page.context().browser()!.newPage();
  for (const report of [
    fullReport(),
    STATES.pinned.report,
    STATES.unclear.report,
    STATES.grounded.report,
    hostileReport(`${HOSTILE}\u0001 ${AWKWARD}`),
  ]) {
    await page.goto(`data:image/svg+xml,${encodeURIComponent(reportToSvg(report))}`);
    assert.equal(await page.locator('parsererror, script, img').count(), 0);
    const spilled = await page.evaluate(() =>
      [...document.querySelectorAll('g > rect')].flatMap((rect) => {
        const boxes = [...rect.parentElement!.querySelectorAll('text')].map((text) =>
          text.getBoundingClientRect(),
        );
        const collides = boxes[1]!.top === boxes[0]!.top && boxes[1]!.left < boxes[0]!.right;
        return collides || boxes.some(({ right }) => right > rect.getBoundingClientRect().right)
          ? [rect.parentElement!.textContent]
          : [];
      }),
    );
    assert.deepEqual(spilled, []);
  }
  await page.goto(`data:text/html,${encodeURIComponent(reportToHtml(fullReport()))}`);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
});
