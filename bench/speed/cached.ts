// The built command on a document whose answers are all in the cache.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asDocument, inScratchFolder, programOf, seconds, type Ratio, type Setup } from './measure.js';

const SENTENCES = 200;
const REPEATS = 7;

export async function* measure({ familiar }: Setup): AsyncGenerator<Ratio> {
  yield* await inScratchFolder({ 'a.md': asDocument(familiar.slice(0, SENTENCES)) }, async (cwd) => {
    const { cli, env } = programOf();
    const best = async (args: string[], before?: () => void): Promise<number> => {
      const times = [];
      while (times.length < REPEATS) {
        before?.();
        times.push(await seconds(() => node(args)));
      }
      return Math.min(...times);
    };
    const node = (args: string[]): void => {
      const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: 'ignore' });
      if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} ended with ${status}.`);
    };
    const review = [cli, 'review', 'a.md'];
    const start = { against: '`node -e 0`', theirs: await best(['-e', '0']) };
    const addFile = (): void => writeFileSync(join(cwd, 'other.txt'), '');
    return [
      { ...start, what: '`review --list`', ours: await best([...review, '--list']) },
      { ...start, what: `A review of ${SENTENCES} unchanged sentences`, ours: await best(review) },
      { ...start, what: 'The same after another file has changed', ours: await best(review, addFile) },
    ];
  });
}
