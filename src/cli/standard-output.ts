import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { EXIT } from './exit.js';

/** From here on, output that cannot be written whole ends the process as a failure, whoever prints it. */
export function requireWholeOutput(): void {
  const output: Writable = process.stdout;
  output.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe. The rest was not checked.
    if (error.code !== 'EPIPE') console.error(`maieutic: Cannot write the results (${error.message}).`);
    process.exit(EXIT.failed);
  });
  if (output instanceof Socket) return;
  // Node's stream for a file takes a short write, as at the end of a disk, for a whole one.
  output._write = (chunk: Buffer, _encoding, done) => {
    try {
      writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}
