/** Chromium's allocator traps, or on Windows raises this exception. */
const WINDOWS_OUT_OF_MEMORY = 0xe0000008;

interface Runtime {
  readonly platform: NodeJS.Platform;
  readonly versions: { readonly electron?: string; readonly [library: string]: string | undefined };
}

/**
 * The bytes that a model's process can ask for at once. Desktop VS Code's children are Electron, whose allocator
 * ends a process that asks for 2 GiB. On macOS, llama.cpp takes its memory from the system instead.
 */
export function largestAllocation({ platform, versions }: Runtime = process): number {
  return versions.electron && platform !== 'darwin' ? 2 ** 31 : Infinity;
}

export function endedByAllocator(status: number | null, signal: NodeJS.Signals | null): boolean {
  return largestAllocation() < Infinity && (signal === 'SIGTRAP' || status === WINDOWS_OUT_OF_MEMORY);
}
