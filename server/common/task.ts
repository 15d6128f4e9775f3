/** Goes along with any work that can take long. */
export interface Task {
  readonly signal: AbortSignal;
  report(progress: string): void;
}

export function silentTask(signal = new AbortController().signal): Task {
  return { signal, report: () => undefined };
}
