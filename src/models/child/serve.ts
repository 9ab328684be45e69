import { describeFailure } from '../../core/errors.js';
import type { Methods, ToChild, ToParent } from './protocol.js';
import { missingLibrary } from './system-libraries.js';

/** Makes this process answer a `ModelProcess`. Calls run concurrently; a method queues its own work. */
export function serve(methods: Methods): void {
  const running = new Map<number, AbortController>();

  process.on('message', async (message: ToChild) => {
    const { id } = message;
    if (message.kind === 'cancel') return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const value = await methods[message.method]!(message.input as never, {
        signal: controller.signal,
        progress: (fraction) => send({ id, kind: 'progress', fraction }),
      });
      send({ id, kind: 'result', value });
    } catch (error) {
      if (!controller.signal.aborted) send(replyToError(id, error));
    } finally {
      running.delete(id);
    }
  });

  // `process.exit` would wait for native threads to finish their work.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  // Ctrl+C reaches the whole process group, and must read as a cancellation, not a crash.
  process.on('SIGINT', () => undefined);
}

function replyToError(id: number, error: unknown): ToParent {
  const failure = describeFailure(error);
  if (failure.code !== 'internal') return { id, kind: 'failure', failure };
  const cause = error instanceof Error ? error.message : String(error);
  return { id, kind: 'fault', cause, lack: missingLibrary(error) };
}

function send(message: ToParent): void {
  // A send fails only when the parent has gone, which 'disconnect' handles.
  process.send?.(message, undefined, undefined, () => undefined);
}
