import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The newest symbol versions that the runtimes' Linux binaries ask for. */
const GLIBC = { llama: '2.34', onnx: '2.28' };
const VISUAL_CPP_FILES = ['vcruntime140.dll', 'msvcp140.dll', 'msvcp140_atomic_wait.dll'];

/**
 * Where `error` is a runtime's binary that would not load, and this system lacks what it is built on: the rest of a
 * sentence about the model, with the remedy. It is asked only after a failure, so a runtime built locally still works.
 */
export function missingLibrary(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  // node-llama-cpp tries its binary in another process, and keeps the reason to itself.
  if (error.constructor.name.endsWith('NoBinaryFoundError')) {
    const lack = lackOf(GLIBC.llama);
    return lack && `${lack} A model on a server does not need it.`;
  }
  return (error as NodeJS.ErrnoException).code === 'ERR_DLOPEN_FAILED' ? lackOf(GLIBC.onnx) : undefined;
}

function lackOf(neededGlibc: string): string | undefined {
  if (process.platform === 'win32') return lackOfVisualCpp();
  if (process.platform !== 'linux') return undefined;
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  const glibc = header.glibcVersionRuntime;
  if (glibc && glibc.localeCompare(neededGlibc, 'en', { numeric: true }) >= 0) return undefined;
  return (
    `needs glibc ${neededGlibc} or later, and this system has ${glibc ?? 'another C library, as Alpine does'}. ` +
    'Use a system or container such as Ubuntu 22.04, Debian 12 or RHEL 9, or a later one.'
  );
}

function lackOfVisualCpp(): string | undefined {
  const folder = join(process.env.SYSTEMROOT ?? 'C:\\Windows', 'System32');
  const missing = VISUAL_CPP_FILES.find((file) => !existsSync(join(folder, file)));
  return (
    missing &&
    `needs the Microsoft Visual C++ Redistributable, and this system has no ${missing}. ` +
      `Install it from https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe and try again.`
  );
}
