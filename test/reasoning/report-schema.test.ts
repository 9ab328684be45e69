import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pinNode } from '../../src/reasoning/report/argue.js';
import { conclude } from '../../src/reasoning/report/conclude.js';
import { checkClaim } from '../../src/reasoning/check.js';
import { MAX_REPORT_BYTES, parseReport } from '../../src/reasoning/report/schema.js';
import { METHODS } from '../../src/reasoning/report/report.js';
import { fakeModels, never, sampleReport } from '../fakes.js';

const report = sampleReport();
const changed = (fields: object) => JSON.stringify({ ...report, ...fields });

test('a report of any method is read back whole', async () => {
  for (const method of METHODS) {
    const request = { claim: 'Whales are fish.', facts: [{ text: 'Whales are mammals.', value: true }] };
    const json = JSON.stringify(await checkClaim(request, fakeModels(), { method }, never));
    assert.deepEqual(parseReport(json), JSON.parse(json));
  }
});

test('a stored report of format 1 opens and can be solved again', () => {
  const stored = parseReport(readFileSync(new URL('fixtures/report-1.json', import.meta.url), 'utf8'));
  assert.equal(stored.claim, 'Whales are fish.');
  // As release 0.1 solves it.
  assert.equal(conclude(stored).probability!.toFixed(6), '0.107441');
  assert.ok(pinNode(stored, 'F0', false).probability! > stored.probability!);
});

test('a damaged or newer report is refused with its cause', () => {
  const [claim, first, ...rest] = report.nodes;
  const cases: [string, RegExp][] = [
    [changed({}).slice(0, -9), /not one complete JSON value/],
    ['null', /expected object/],
    [changed({ version: 2 }), /format 2.*Update Maieutic/],
    [changed({ probability: 7 }), /probability: Too big/],
    [changed({ profile: {} }), /profile\./],
    [changed({ nodes: [] }), /the claim is not the first/],
    [changed({ nodes: [first, claim, ...rest] }), /the claim is not the first/],
    [changed({ nodes: [claim, { ...first, parent: first!.id }, ...rest] }), /does not follow its parent/],
    [changed({ nodes: [...report.nodes, first] }), /two statements/],
    [changed({ deciding: ['gone'] }), /statement gone/],
    [changed({ nodes: Array(501).fill(0) }), /nodes: Too big/],
    [' '.repeat(MAX_REPORT_BYTES + 1), /larger than 5 MB/],
  ];
  for (const [json, message] of cases) assert.throws(() => parseReport(json), { name: 'Error', message });
});
