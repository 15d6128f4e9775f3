import { setMaxListeners } from 'node:events';
import { cancellation, isCancellation } from '../common/errors';
import type { Task } from '../common/task';

/** For work that several wait for. It reports to all, and stops when all have stopped. */
export async function onBehalfOf<T>(waiting: Task[], work: (task: Task) => Promise<T>): Promise<T> {
  const tasks = [...new Set(waiting)];
  const stop = new AbortController();
  const review = () => tasks.every(({ signal }) => signal.aborted) && stop.abort();
  for (const { signal } of tasks) signal.addEventListener('abort', review);
  review();
  try {
    return await work({ signal: stop.signal, report: (text) => tasks.forEach((task) => task.report(text)) });
  } finally {
    for (const { signal } of tasks) signal.removeEventListener('abort', review);
  }
}

/** Waits for work that another may have started. If that one stops it, `start` is called again. */
export async function join<T>(task: Task, start: () => Promise<T>): Promise<T> {
  // A stack has a call waiting for each of its frames.
  setMaxListeners(Infinity, task.signal);
  for (;;) {
    task.signal.throwIfAborted();
    let leave = (): void => undefined;
    try {
      return await new Promise<T>((resolve, reject) => {
        task.signal.addEventListener('abort', (leave = () => reject(cancellation())));
        start().then(resolve, reject);
      });
    } catch (error) {
      if (!isCancellation(error)) throw error;
    } finally {
      task.signal.removeEventListener('abort', leave);
    }
  }
}

/** Keeps the result while it `holds`, and never a failure. */
export function once<T>(
  work: (task: Task) => Promise<T>,
  holds: (value: T) => boolean = () => true,
): (task: Task) => Promise<T> {
  let result: Promise<T> | undefined;
  const forget = (error: unknown) => {
    result = undefined;
    throw error;
  };
  const get = (task: Task) => join(task, () => (result ??= work(task).catch(forget)));
  return async (task) => {
    const value = await get(task);
    if (holds(value)) return value;
    result = undefined;
    return get(task);
  };
}
