import { diskFaultIn } from './diskFaults';

const LONGEST_QUOTE = 400;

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

export function asLakelabError(error: unknown): LakelabError {
  if (error instanceof LakelabError) return error;
  const cause = error instanceof Error ? error : new Error(String(error));
  const facts = { blame: 'setup', detail: cause.stack } as const;
  if (!('syscall' in cause)) return new LakelabError('internal-error', cause.message, facts);
  return diskError(cause.message, facts) ?? new LakelabError('system-error', cause.message, facts);
}

/** If a disk is at fault, an error that quotes the line of the log that says so, since it may name the file. */
export function diskError(log: string, facts: ErrorFacts = { blame: 'setup', detail: log }): LakelabError | undefined {
  const fault = diskFaultIn(log);
  if (!fault) return undefined;
  const line = log.split('\n').findLast((each) => fault.text.test(each)) ?? '';
  const quote = line.replace(/^\s*(Caused by: |\[ERROR\] )|( -> \[Help.*|\.?\s*)$/g, '').slice(-LONGEST_QUOTE);
  return new LakelabError(fault.code, `${quote}. ${fault.explain()}`, facts);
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
