import assert from 'node:assert/strict';
import { test } from 'node:test';
import { calibrate, firmThreshold } from '../../src/reasoning/calibration/fit.js';
import { DEFAULT_PROFILE } from '../../src/reasoning/calibration/profile.js';
import { score } from '../../src/reasoning/calibration/scores.js';
import { sampleReport } from '../fakes.js';

/** 400 claims, on which a model that always sounds sure is wrong once in every `period`. */
function rows(period) {
  const [claim] = sampleReport().nodes;
  return Array.from({ length: 400 }, (_, index) => {
    const pTrue = index < 200 ? 0.999 : 0.001;
    const report = sampleReport({ nodes: [{ ...claim, pTrue, pTrueOfNegation: 1 - pTrue }], relations: [] });
    return { report, set: 'a', label: pTrue > 0.5 === (index % period !== 0) };
  });
}
const scored = ({ heldOut }) => score(heldOut.map(({ report, label }) => ({ ...report, label })));

test('a reliable model earns firm verdicts, and an overconfident one loses them', async () => {
  assert.equal(scored(await calibrate(rows(25), DEFAULT_PROFILE)).firm, 1);
  const overconfident = scored(await calibrate(rows(3), DEFAULT_PROFILE));
  assert.equal(overconfident.firm, 0);
  assert.ok(overconfident.calibrationError < 0.02);
});

test('an easy set cannot hide a hard one', () => {
  const easy = Array(500).fill({ set: 'easy', label: true });
  const hard = Array.from({ length: 20 }, (_, index) => ({ set: 'hard', label: index % 2 === 0 }));
  assert.equal(firmThreshold([...easy, ...hard], [...easy.map(() => 0.97), ...hard.map(() => 0.925)]), 0.93);
});

test('scores match values worked out by hand', () => {
  const scores = score([
    { probability: 0.95, verdict: 'supported', label: true },
    { probability: 0.95, verdict: 'supported', label: false },
    { probability: 0.25, verdict: 'unclear', label: false },
    { probability: null, verdict: 'unverifiable', label: true },
  ]);
  assert.deepEqual(
    { ...scores, calibrationError: scores.calibrationError.toFixed(4) },
    { accuracy: 0.625, auroc: 0.625, calibrationError: '0.4125', firm: 0.5, firmRight: 0.5 },
  );
});

test('easy claims do not lower the damping of hard ones', async () => {
  const hard = rows(25).map((row) => ({
    ...row,
    report: { ...row.report, claim: 'Whales are never fish.' },
  }));
  const prior = { ...DEFAULT_PROFILE, logicDamping: 0.5 };
  assert.equal((await calibrate(hard, prior)).profile.logicDamping, 0.5);
});
