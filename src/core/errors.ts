/** An expected failure. `code` is a stable kebab-case word; the message names the cause and the remedy. */
export class MaieuticError extends Error {
  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** What a user is told about anything thrown: never a stack trace. */
export function describeFailure(error: unknown): Failure {
  if (error instanceof MaieuticError) return { code: error.code, message: error.message };
  const cause = error instanceof Error ? error.message : String(error);
  const systemCode = (error as { code?: unknown } | null)?.code;
  if (systemCode === 'ENOSPC' || systemCode === 'EDQUOT') {
    return { code: 'disk-full', message: `The disk is full (${cause}). Free some space and try again.` };
  }
  return {
    code: 'internal',
    message: `Unexpected failure: ${cause}. If it happens again, please report it.`,
  };
}
