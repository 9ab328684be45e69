// Each ratio has both of its sides measured in one run. It needs an idle machine.
import { parseArgs } from 'node:util';
import { loadSet } from './accuracy/sets.js';
import type { Ratio, Setup } from './speed/measure.js';

const PARTS = ['claim', 'page', 'cached', 'editor'];
const USAGE = `Usage: npm run bench -- speed DATA_FOLDER [OPTIONS]
  --parts A,B      of ${PARTS.join(', ')} (default: all). The last needs code-server and chromium
  --release FOLDER a built checkout of an earlier release to compare with. Its models go in FOLDER/.cache
  --claims N       how many claims each method checks (default: 8)
  --sentences N    the length of the page (default: 40)
The benchmarks sources, verifier and solver measure the other ratios.`;

/** One sentence in so many is false. */
const FALSE_EVERY = 8;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      parts: { type: 'string', default: PARTS.join() },
      release: { type: 'string' },
      claims: { type: 'string', default: '8' },
      sentences: { type: 'string', default: '40' },
    },
  });
  const [[folder], parts] = [positionals, values.parts.split(',')];
  if (!folder || parts.some((part) => !PARTS.includes(part))) {
    console.error(USAGE);
    process.exit(2);
  }
  const sentencesOf = (set: string) =>
    loadSet(folder, set)
      .map(({ claim, label }) => ({ text: claim.trim(), label }))
      .filter(({ text }) => /^[^.]+\.$/.test(text));
  // No embedded model's profile was fitted on these.
  const unseen = sentencesOf('creak').reverse();
  const [truths, errors] = [true, false].map((label) => unseen.filter((row) => row.label === label));
  const setup: Setup = {
    release: values.release,
    claims: unseen.slice(-Number(values.claims)).map(({ text }) => text),
    page: Array.from({ length: Number(values.sentences) }, (_, at) =>
      (at % FALSE_EVERY === FALSE_EVERY / 2 ? errors : truths).shift(),
    ),
    familiar: sentencesOf('creak-contrast').map(({ text }) => text),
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
