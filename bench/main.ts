// `npm run bench -- NAME ARGUMENTS` calls `run(ARGUMENTS)` in bench/NAME.bench.ts.
import { readdirSync } from 'node:fs';

// Some benchmarks load ONNX Runtime in this process.
process.env.ORT_DISABLE_TELEMETRY = '1';

const SUFFIX = '.bench.ts';
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const [name = '', ...args] = process.argv.slice(2);
if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- ${names.join('|')} [ARGUMENTS]`);
  process.exit(2);
}
const { run } = await import(`./${name}${SUFFIX}`);
await run(args);
