import assert from 'node:assert/strict';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { isDocument } from '../../src/documents/languages.js';
import { excludedBy } from '../../src/workspace/project/reviewable.js';
import { isInside, portablePath } from '../../src/system/paths.js';

function onWindows(check: () => void): void {
  const own = { ...path };
  const use = ({ relative, isAbsolute, sep }: typeof path) => {
    Object.assign(path, { relative, isAbsolute, sep });
    syncBuiltinESMExports();
  };
  use(path.win32);
  try {
    check();
  } finally {
    use(own);
  }
}

test('Windows paths are told apart by drive and folder, in any case, and are written with slashes', () =>
  onWindows(() => {
    const root = 'C:\\Zoë B\\app';
    const file = 'c:\\zoë b\\app\\docs\\a.md';
    assert.ok(isInside(root, file));
    for (const other of [
      'D:\\Zoë B\\app\\a.md',
      'C:\\Zoë B\\app2\\a.md',
      'C:\\Zoë B',
      '\\\\host\\share\\a.md',
    ])
      assert.ok(!isInside(root, other), other);
    assert.equal(portablePath(root, file), 'docs/a.md');
    assert.ok(excludedBy({ root, exclude: ['docs/'], sources: [], dismissed: new Set() })(file));
    assert.deepEqual([file, `${root}\\LICENSE.md`, 'C:\\a.md\\run'].map(isDocument), [true, false, false]);
  }));
