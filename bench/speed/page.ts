// A review of a page from memory in the terminal, start-up included, with no cached answers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import {
  asDocument,
  inScratchFolder,
  programOf,
  residentMegabytes,
  type Ratio,
  type Setup,
} from './measure.js';

export async function* measure({ release, page }: Setup): AsyncGenerator<Ratio> {
  if (!release) throw new Error('The part "page" needs --release.');
  const [ours, theirs] = [await review(page), await review(page, release)];
  const row = (what: string, key: keyof typeof ours, unit: string): Ratio => ({
    ...{ what, unit, against: 'The release' },
    ...{ ours: ours[key], theirs: theirs[key] },
  });
  yield row(`A page of ${page.length} sentences`, 'seconds', 's');
  yield row('Its peak memory', 'megabytes', 'MB');
  yield row('Its false sentences with a finding', 'right', 'sentences');
  yield row('Its true sentences with a finding', 'wrong', 'sentences');
}

function review(page: Setup['page'], release?: string) {
  return inScratchFolder({ 'a.md': asDocument(page.map(({ text }) => text)) }, async (cwd) => {
    const { cli, env } = programOf(release);
    const started = performance.now();
    const child = spawn(process.execPath, [cli, 'review', 'a.md', '--no-cache', '--format', 'json'], {
      ...{ cwd, env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    let megabytes = 0;
    const timer = setInterval(() => (megabytes = Math.max(megabytes, residentMegabytes(child.pid!))), 2000);
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    clearInterval(timer);
    if (status !== 0 && status !== 1) throw new Error(`The review ended with ${status}.`);
    const lines = new Set(JSON.parse(output).files[0].findings.map(({ range }) => range.start.line));
    const found = page.filter((_, at) => lines.has(2 * at));
    const wrong = found.filter(({ label }) => label).length;
    return { seconds: (performance.now() - started) / 1000, megabytes, right: found.length - wrong, wrong };
  });
}
