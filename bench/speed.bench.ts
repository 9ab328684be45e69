// Each ratio has both of its sides measured in one run. It needs an idle machine.
import { parseArgs } from 'node:util';
import { loadSet } from './accuracy/sets.js';
import type { Ratio, Setup } from './speed/measure.js';

const PARTS = ['claim', 'batch', 'review', 'editor'];
const USAGE = `Usage: npm run bench -- speed DATA_FOLDER [OPTIONS]
  --parts A,B      of ${PARTS.join(', ')} (default: all). The last needs code-server and chromium
  --model NAME     an embedded model (default: the default one)
  --claims N       how many claims each method checks (default: 3)
  --sentences N    the length of the document to review (default: 200)
The benchmarks verifier, solver and contradictions --scale measure the other ratios.`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      parts: { type: 'string', default: PARTS.join() },
      model: { type: 'string' },
      claims: { type: 'string', default: '3' },
      sentences: { type: 'string', default: '200' },
    },
  });
  const parts = values.parts.split(',');
  if (!positionals[0] || parts.some((part) => !PARTS.includes(part))) {
    console.error(USAGE);
    process.exit(2);
  }
  // From the end, since profiles are fitted on the first rows.
  const texts = loadSet(positionals[0], 'creak')
    .map(({ claim }) => claim.trim())
    .filter((claim) => /^[^.]+\.$/.test(claim))
    .reverse();
  const setup: Setup = {
    model: values.model,
    claims: texts.slice(0, Number(values.claims)),
    sentences: texts.slice(0, Number(values.sentences)),
  };
  console.log('| What | Against | Measured | Ratio |\n| --- | --- | --- | --- |');
  for (const part of parts) {
    const ratios: AsyncIterable<Ratio> = (await import(`./speed/${part}.js`)).measure(setup);
    for await (const { what, against, ours, theirs, unit = 's' } of ratios) {
      const [a, b, ratio] = [ours, theirs, ours / theirs].map((value) => Number(value.toPrecision(3)));
      console.log(`| ${what} | ${against} | ${a} ${unit} against ${b} ${unit} | ${ratio} |`);
    }
  }
}
