import axe from 'axe-core';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { reviewToHtml } from '../../src/review/report/html.js';
import { findProgram } from '../editor/harness/server.js';
import { millDraft } from '../review/reviews.js';

test("a review's report opens one note at a click, and is accessible in either theme and on a phone", async (t) => {
  const browser = await chromium.launch({ executablePath: findProgram('chromium') });
  t.after(() => browser.close());
  const body = reviewToHtml([await millDraft()]);
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 360],
  ]) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 800 } });
    await page.route('**/*', (route) => route.fulfill({ body, contentType: 'text/html' }));
    await page.goto('http://report.test/');
    const notes = page.getByRole('note');
    assert.equal(await notes.count(), 0);
    await page.locator('nav').getByText('Whales are fish.').click();
    await notes.getByText('Reasoning').click();
    assert.match(await notes.innerText(), /Whales breathe air/);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    await page.locator('mark', { hasText: '1932' }).click();
    assert.match(await notes.innerText(), /It opened in 1911\./);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await notes.getByLabel('Close').click();
    assert.equal(await notes.count(), 0);
  }
});
