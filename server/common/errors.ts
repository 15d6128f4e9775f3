/** A place in a user's file. Lines and columns count from 1. */
export interface Place {
  file?: string;
  line: number;
  column?: number;
}

export interface ErrorFacts {
  /** `input`: the user's file is at fault. `setup`: we could not get as far as trying it. */
  blame: 'input' | 'setup';
  place?: Place;
  /** The stack trace or log behind the message. */
  detail?: string;
  /** The pom of the project that the run was on. */
  pom?: string;
}

/** A failure that a user can meet. Its message gives the cause and the next step. */
export class LakelabError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly facts: ErrorFacts,
  ) {
    super(message);
  }

  at(place: Place): LakelabError {
    return new LakelabError(this.code, this.message, { ...this.facts, place });
  }
}

/** What Node throws for a full disk or a read-only folder names the file, so it is shown as it is. */
export function asLakelabError(error: unknown): LakelabError {
  if (error instanceof LakelabError) return error;
  const cause = error instanceof Error ? error : new Error(String(error));
  const code = 'syscall' in cause ? 'system-error' : 'internal-error';
  return new LakelabError(code, cause.message, { blame: 'setup', detail: cause.stack });
}

/** Thrown when the user stopped the work, by whatever means. It is nothing to report. */
export function cancellation(): Error {
  return new DOMException('Stopped', 'AbortError');
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** As the command line and a debug launch report it. */
export function exitCodeFor(error: unknown): number {
  if (isCancellation(error)) return 130;
  return asLakelabError(error).facts.blame === 'input' ? 1 : 2;
}
