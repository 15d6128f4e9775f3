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

/** One that can be aborted on its own, and that the signal aborts too. */
export function controllerUnder(signal?: AbortSignal): AbortController {
  const controller = new AbortController();
  if (signal) void aborted(signal).then(() => controller.abort());
  return controller;
}
