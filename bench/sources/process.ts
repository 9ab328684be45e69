// What a command costs with its children. It reads /proc, so it needs Linux.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { residentMegabytes } from '../speed/measure.js';

export interface Run {
  readonly lines: readonly string[];
  /** Of processor time. */
  readonly seconds: number;
  readonly verifierSeconds: number;
  readonly megabytes: number;
}

const TICKS_A_SECOND = 100;

export async function runMeasured(command: readonly string[], input: string, env = {}): Promise<Run> {
  const child = spawn(command[0]!, command.slice(1), {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, MAIEUTIC_THREADS: '1', OMP_NUM_THREADS: '1', ...env },
  });
  child.stdin.end(input);
  const used = new Map<string, { seconds: number; isVerifier: boolean }>();
  let [megabytes, samples] = [0, 0];
  const timer = setInterval(() => {
    const own = String(child.pid);
    for (const pid of [own, ...(fileOf(own, `task/${own}/children`).match(/\d+/g) ?? [])]) {
      const [user, system] = fileOf(pid, 'stat').split(') ')[1]?.split(' ').slice(11, 13).map(Number) ?? [];
      const isVerifier = used.get(pid)?.isVerifier || fileOf(pid, 'cmdline').includes('verifier-process');
      if (user) used.set(pid, { seconds: (user + system!) / TICKS_A_SECOND, isVerifier });
    }
    if (samples++ % 10 === 0) megabytes = Math.max(megabytes, residentMegabytes(child.pid!));
  }, 100);
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  clearInterval(timer);
  if (status !== 0 && status !== 1) throw new Error(`${command.join(' ')} ended with ${status}.`);
  const sum = (some: { seconds: number }[]): number =>
    some.reduce((total, { seconds }) => total + seconds, 0);
  const all = [...used.values()];
  return {
    lines: output.trim().split('\n'),
    seconds: sum(all),
    verifierSeconds: sum(all.filter(({ isVerifier }) => isVerifier)),
    megabytes,
  };
}

/** Empty where the process has just ended. */
function fileOf(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}
