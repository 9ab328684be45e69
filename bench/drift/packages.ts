import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Packages that ship their docs with their source. */
const NPM = `@fastify/cors@11.4.3 @fastify/multipart@10.1.10 @fastify/rate-limit@11.3.0
  @fastify/static@11.0.0 @sindresorhus/slugify@3.0.1 async-retry@1.3.3 bottleneck@2.19.5
  cli-truncate@5.2.0 conf@15.1.0 connect-timeout@1.9.1 cookie-parser@1.4.7 delay@7.0.0
  fast-xml-parser@5.12.2 filenamify@7.0.3 follow-redirects@1.16.3 light-my-request@7.0.3
  meow@14.1.0 method-override@3.0.0 mqtt@5.17.0 needle@4.0.0 normalize-url@9.0.1
  nunjucks@3.2.4 open@11.0.4 p-debounce@5.1.1 p-memoize@8.0.0 pino-http@11.0.0
  pretty-bytes@7.2.0 readdirp@5.1.1 response-time@2.3.4 serve-favicon@2.5.1 slugify@1.6.9
  socket.io-msgpack-parser@3.0.2 superagent@10.4.2 tmp@0.2.7 wrap-ansi@10.0.2`.split(/\s+/);
const PYPI = `deepdiff==9.3.0 django-environ==0.14.0 flask-mail==0.10.0 flask-socketio==5.7.3
  jsonpickle==5.0.0 python-engineio==4.16.1 schedule==1.2.2`.split(/\s+/);

export interface Package {
  readonly registry: 'npm' | 'pypi' | 'go' | 'crates';
  readonly package: string;
  readonly version: string;
}

export const TO_PLANT_IN: readonly Package[] = [
  ...NPM.map((one) => one.split(/(?<=.)@/)).map(([name, version]) => ['npm', name, version] as const),
  ...PYPI.map((one) => one.split('==')).map(([name, version]) => ['pypi', name, version] as const),
].map(([registry, name = '', version = '']) => ({ registry, package: name, version }));

/** Unpacks it under `folder`, once, with its registry's own client. Returns its root. */
export function fetchPackage(wanted: Package, folder: string): string {
  const root = resolve(folder, `${wanted.package.replaceAll('/', '-')}@${wanted.version}`);
  if (existsSync(root)) return root;
  mkdirSync(folder, { recursive: true });
  const work = mkdtempSync(resolve(folder, '.download-'));
  try {
    renameSync(download(wanted, work), root);
  } finally {
    rmSync(work, { recursive: true });
  }
  return root;
}

function download({ registry, package: name, version }: Package, work: string): string {
  const run = (command: string, ...args: string[]): string =>
    execFileSync(command, args, {
      cwd: work,
      env: { ...process.env, CARGO_HOME: work },
      stdio: ['ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    });
  const unpacked = join(work, 'unpacked');
  if (registry === 'go') {
    const { Dir } = JSON.parse(run('go', 'mod', 'download', '-json', `${name}@${version}`)) as {
      Dir: string;
    };
    cpSync(Dir, unpacked, { recursive: true });
    run('chmod', '-R', 'u+w', unpacked);
    return unpacked;
  }
  if (registry === 'crates') run('cargo', 'info', '--quiet', `${name}@${version}`);
  else if (registry === 'npm') run('npm', 'pack', '--silent', `${name}@${version}`);
  else run('pip', 'download', '-q', '--no-deps', '--no-binary', name, `${name}==${version}`);
  const archive = readdirSync(work, { recursive: true, encoding: 'utf8' }).find((path) =>
    /\.(?:tgz|tar\.gz|crate)$/.test(path),
  );
  if (!archive) throw new Error(`${registry} gave no source archive of ${name} ${version}.`);
  mkdirSync(unpacked);
  run('tar', 'xzf', archive, '-C', unpacked, '--strip-components=1');
  return unpacked;
}
