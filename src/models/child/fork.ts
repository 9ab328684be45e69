import { fork, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { stripVTControlCharacters } from 'node:util';
import { endedByAllocator } from './allocation-limit.js';

const STDERR_CHARACTERS = 8000;
const QUOTED_CHARACTERS = 600;

/** What the system and GPU drivers read. A list of what may pass keeps out keys whatever they are called. */
const PASSED_VARIABLES = new RegExp(
  '^(PATH|PATHEXT|HOME|USERPROFILE|TMPDIR|TEMP|TMP|LANG|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|' +
    '(LOCAL)?APPDATA|PROGRAM(DATA|FILES.*|W6432)|DISPLAY|MAIEUTIC_(CACHE|THREADS)|' +
    '(LC|XDG|LD|DYLD|NIX_LD|CUDA|VK|VULKAN|GGML|OMP|NODE_LLAMA_CPP)_.*|NIX_LD)$',
  'i',
);

const SET_VARIABLES = {
  // In the editor, `process.execPath` is Electron.
  ELECTRON_RUN_AS_NODE: '1',
  // ONNX Runtime otherwise stores an identifier of the device, and reports its sessions to Microsoft.
  ORT_DISABLE_TELEMETRY: '1',
};

/** Forks `entry`. `onEnd` hears in words how it ended, with the last things it wrote to standard error. */
export function forkQuietly(entry: URL, onEnd: (cause: string, byAllocator?: boolean) => void): ChildProcess {
  const passed = Object.entries(process.env).filter(([name]) => PASSED_VARIABLES.test(name));
  const child = fork(entry, {
    env: { ...Object.fromEntries(passed), ...SET_VARIABLES },
    // The parent's may claim a debugger port.
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });

  let stderr = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_CHARACTERS);
  });
  child.on('error', (error) => onEnd(error.message));
  child.on('close', (status, signal) => {
    const ending =
      signal === 'SIGKILL' ? 'killed, perhaps for lack of memory' : (signal ?? `status ${status}`);
    onEnd([ending, lastWords(stderr)].filter(Boolean).join(': '), endedByAllocator(status, signal));
  });
  return child;
}

/** Whether the child keeps this process from exiting. */
export function holdParent(child: ChildProcess, hold: boolean): void {
  for (const handle of [child, child.channel, child.stderr as Socket | null]) {
    if (hold) handle?.ref();
    else handle?.unref();
  }
}

function lastWords(stderr: string): string {
  return stripVTControlCharacters(stderr)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line) && !/^(at |Node\.js v)/.test(line))
    .join(' ')
    .slice(-QUOTED_CHARACTERS);
}
