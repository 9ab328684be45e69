// Runs the exact checks on the docs of real packages, which it fetches with npm, pip, go and cargo.
// Usage: drift [DATA_FOLDER] [--only real|planted] [--packages FOLDER] [--seed N] [--show]
import { parseArgs } from 'node:util';
import { reportPlanted } from './drift/planted.js';
import { reportReal } from './drift/real.js';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      only: { type: 'string' },
      packages: { type: 'string', default: '.bench/drift' },
      seed: { type: 'string', default: '1' },
      show: { type: 'boolean' },
    },
  });
  const [data] = positionals;
  const show = values.show ? console.log : () => {};
  if (values.only !== 'planted') {
    if (data === undefined) console.log('Name DATA_FOLDER to measure real errors and false alarms.');
    else await reportReal(data, values.packages, show);
  }
  if (values.only !== 'real') await reportPlanted(values.packages, Number(values.seed), show);
}
