import { once } from 'node:events';

/** Goes along with any work that can take long. */
export interface Task {
  readonly signal: AbortSignal;
  report(progress: string): void;
}

export function silentTask(signal = new AbortController().signal): Task {
  return { signal, report: () => undefined };
}

/** Resolves once the signal has fired, or at once if it already has. */
export async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
