import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { Positions } from '../../src/core/positions.js';
import { projectWith } from '../evidence/project.js';

/**
 * Each case is a document, and what is found in it: `name` for an error at that text, `name?` for a warning, and
 * `name>other` for an error with a fix.
 */
export async function assertFindings(
  t: TestContext,
  files: Record<string, string>,
  cases: readonly (readonly [text: string, ...found: string[]])[],
  name = 'README.md',
) {
  const project = projectWith(t, files);
  for (const [text, ...expected] of cases) {
    const found = (await project.check(text, name)).findings.map(({ range, severity, fix }) => {
      const { start, end } = new Positions(text).spanOf(range);
      return text.slice(start, end) + (severity === 'warning' ? '?' : '') + (fix ? `>${fix.text}` : '');
    });
    assert.deepEqual(found, expected, text);
  }
}
