import { asBrief } from '../../src/reasoning/calibration/fit.js';
import { mean, score } from '../../src/reasoning/calibration/scores.js';
import { conclude } from '../../src/reasoning/report/conclude.js';
import type { Report } from '../../src/reasoning/report/report.js';
import { checkSet, type Checked } from '../accuracy/sets.js';

/** The product gets the claim alone, never its page. */
export async function measureVerdicts(
  name: string,
  rows: readonly { id: string; claim: string; label: boolean }[],
  options: string[],
): Promise<void> {
  const batch = rows.map(({ id, claim, label }) => ({ set: name, id, claim, label }));
  const whole = await checkSet(batch, 'maieutic', options);
  const read = whole.map((row) => (row.failed ? row : { ...row, report: passagesAlone(row.report) }));
  console.table({ [`${name}, passages alone`]: measure(read), [`${name}, with the tree`]: measure(whole) });
}

/** A passage that only an explanation led to stays, so this flatters the passages a little. */
function passagesAlone(report: Report): Report {
  const nodes = asBrief(report).nodes.map((node) => ({ ...node, pTrue: null }));
  return conclude({ ...report, nodes });
}

function measure(results: readonly Checked[]): object {
  const share = (some: readonly Checked[], test: (row: Checked) => boolean): string =>
    (100 * mean(some.map((row) => Number(test(row))))).toFixed(1);
  const column = (verdict: string, label: boolean): string => {
    const [has, is] = [
      (row: Checked) => row.report.verdict === verdict,
      (row: Checked) => row.label === label,
    ];
    return `${share(results.filter(is), has)} at ${share(results.filter(has), is)}`;
  };
  return {
    rows: results.length,
    failed: results.filter(({ failed }) => failed).length,
    accuracy: (100 * score(results.map(({ report, label }) => ({ ...report, label }))).accuracy).toFixed(1),
    supported: column('supported', true),
    refuted: column('refuted', false),
  };
}
