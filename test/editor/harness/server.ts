import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const START_MS = 60_000;

export interface CodeServer {
  readonly port: number;
  stop(): Promise<void>;
}

/** Starts the code-server on PATH on a free loopback port, with its data under `home`. */
export async function startCodeServer(
  home: string,
  env: Record<string, string>,
  askForTrust: boolean,
): Promise<CodeServer> {
  const flags = ['--auth=none', '--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  if (!askForTrust) flags.push('--disable-workspace-trust');
  // Its own process group, so that the extension host and the models' processes end with it.
  const child = spawn('code-server', [...isolation(home), ...flags], {
    env: { ...codeServerEnvironment(), ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  const kill = () =>
    child.exitCode === null && child.signalCode === null && process.kill(-child.pid!, 'SIGKILL');
  process.once('exit', kill);

  let output = '';
  const deadline = setTimeout(kill, START_MS);
  const port = await new Promise<number>((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const found = /listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(output);
      if (found) resolve(Number(found[1]));
    });
    void exited.then(() => reject(new Error(`code-server did not start:\n${output}`)));
  }).finally(() => clearTimeout(deadline));
  return {
    port,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}

/** Arguments that keep code-server away from the user's own settings. */
export function isolation(home: string): string[] {
  const folders = ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')];
  return ['--config', join(home, 'config.yaml'), ...folders];
}

/** conda-forge's code-server runs the first `node` on PATH, and needs the newer one that lies beside it. */
export function codeServerEnvironment(): NodeJS.ProcessEnv {
  const PATH = [dirname(findProgram('code-server')), process.env.PATH].join(delimiter);
  return { ...process.env, PATH, EXTENSIONS_GALLERY: '{}' };
}

export function findProgram(name: string): string {
  const folder = process.env.PATH?.split(delimiter).find((entry) => existsSync(join(entry, name)));
  if (folder === undefined) throw new Error(`The editor tests need ${name} on PATH.`);
  return join(folder, name);
}

// Node skips exit handlers when a signal ends it, which would leave the server behind.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
