// Our solver, with marginals, against RC2 without them, on the paper's clauses for the authors' trees.
import { execFileSync } from 'node:child_process';
import { toProblem } from '../src/reasoning/report/clauses.js';
import { solve } from '../src/reasoning/solver/solve.js';
import { weightsFor } from '../src/reasoning/report/weights.js';
import { checkSet, loadSet } from './accuracy/sets.js';

const REPEATS = 5;

export async function run([folder, set = 'creak-trees']: string[]) {
  if (!folder)
    throw new Error('Usage: npm run bench -- solver DATA_FOLDER [SET]. It needs `pip install python-sat`.');
  const problems = (await checkSet(loadSet(folder, set), 'paper', []))
    .map(({ report }) => toProblem(report, weightsFor(report)))
    .filter(({ variables }) => variables > 1);

  const times = Array.from({ length: REPEATS }, () => {
    const started = performance.now();
    problems.forEach(solve);
    return performance.now() - started;
  });
  const input = JSON.stringify(
    problems.map(({ clauses }) =>
      clauses.map(({ literals, weight }) => [
        literals.map(({ variable, value }) => (value ? 1 : -1) * (variable + 1)),
        weight,
      ]),
    ),
  );
  const rc2 = JSON.parse(
    execFileSync('python3', ['bench/solver-rc2.py', String(REPEATS)], { input, encoding: 'utf8' }),
  );

  const agreeing = problems.filter(
    (problem, index) => Math.abs(solve(problem).weight - rc2.weights[index]) < 1e-6,
  );
  const [ours, theirs] = [Math.min(...times), rc2.milliseconds].map(
    (total) => (1000 * total) / problems.length,
  );
  console.log(`The same best weight on ${agreeing.length} of ${problems.length} trees.`);
  console.log(
    `A tree: ours ${ours.toFixed(0)} µs, RC2 ${theirs.toFixed(0)} µs (${(theirs / ours).toFixed(1)} times as long).`,
  );
  if (agreeing.length < problems.length) process.exitCode = 1;
}
