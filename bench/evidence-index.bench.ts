// Indexes made-up repositories of 1,000 and 10,000 files, each in a process of its own.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { readDocument } from '../src/documents/read.js';
import { openEvidence } from '../src/workspace/evidence/project-evidence.js';

export async function run([root]: string[]): Promise<void> {
  if (root) return console.log(JSON.stringify(await measure(root)));
  const rows = [1000, 10_000].map((files) => {
    const folder = mkdtempSync(join(tmpdir(), 'maieutic-bench-'));
    try {
      for (let number = 0; number < files; number++) writeModule(folder, number);
      const args = ['--expose-gc', ...process.execArgv, process.argv[1]!, 'evidence-index', folder];
      return { files, ...JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) };
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
  console.table(rows);
}

async function measure(root: string): Promise<Record<string, number>> {
  const { signal } = new AbortController();
  const heap = () => (globalThis.gc?.(), process.memoryUsage().heapUsed / 1e6);
  const cpuOf = async (work: () => Promise<unknown>) => {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    return Math.round((user + system) / 1000);
  };
  const document = await readDocument(
    join(root, 'README.md'),
    `\`${nameOf(7)}Limit\` defaults to 1.\n\n\`timeout\` defaults to 30.`,
  );
  const before = heap();
  const delay = monitorEventLoopDelay();
  delay.enable();
  const evidence = openEvidence({ root, sources: [] });
  const indexMs = await cpuOf(() => evidence.notices(signal));
  delay.disable();
  const heapMB = Math.round(heap() - before);
  const check = async () => {
    const { comparisons } = await evidence.checkExactly(document, signal);
    if (comparisons.size !== 1) throw new Error(`Expected one comparison, and got ${comparisons.size}.`);
  };
  const firstCheckMs = await cpuOf(check);
  evidence.update(join(root, 'src/0/0.ts'));
  const afterEditMs = await cpuOf(check);
  return { indexMs, heapMB, longestPauseMs: Math.round(delay.max / 1e6), firstCheckMs, afterEditMs };
}

/** About 5 kB, with names of its own among words that all files share. */
function writeModule(root: string, number: number): void {
  const functions = Array.from({ length: 20 }, (_, index) => {
    const [name, other] = [nameOf(number * 20 + index), nameOf((number * 131 + index * 17) % 5000)];
    return `/** Sends the ${other} to the ${name} and waits for its reply, or gives up after the timeout. */
export function ${name}Request(${name}Limit = 50, timeout = 30) {
  return send(${other}Queue, { limit: ${name}Limit, timeout });
}\n`;
  });
  const folder = join(root, 'src', String(Math.floor(number / 50)));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${number}.ts`), functions.join('\n'));
}

const SYLLABLES = 'ba ko lu mi ne po ra su ti vo'.split(' ');
const nameOf = (number: number) =>
  [...String(number + 1000)].map((digit) => SYLLABLES[Number(digit)]).join('');
