import { cancellation } from '../common/errors';
import type { Job } from './job';
import { JavaException, type Row } from './protocol';
import type { SqlRun } from './run';

/** Passes on a result's rows, a page at a time, until they end or the run is stopped. */
export async function readCursor(cursor: number, jobs: Job[], { jvm, signal, emit }: SqlRun): Promise<void> {
  let isOpen = true;
  const close = () => {
    if (!isOpen) return;
    isOpen = false;
    for (const job of jobs) void job.cancel();
    jvm.tell('closeCursor', { cursor });
  };
  signal.addEventListener('abort', close);
  try {
    for (let ended = false; !ended;) {
      signal.throwIfAborted();
      const page = await jvm.request('fetch', { cursor });
      if (page.rows.length > 0) await emit({ type: 'rows', rows: page.rows });
      if (page.failure) throw new JavaException(page.failure);
      ended = page.ended;
    }
    signal.throwIfAborted();
    // Flink ends the rows of a cancelled job as if they were all there.
    for (const job of jobs) await job.ended;
    if (jobs.some(({ state }) => state === 'CANCELED')) throw cancellation();
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

/** For a result that repeats options, and holds no data. */
export function hidingSecrets(run: SqlRun): SqlRun {
  const hide = ([kind, ...cells]: Row): Row => [kind, ...cells.map((cell) => cell && run.jvm.secrets.hide(cell))];
  return {
    ...run,
    emit: (event) => run.emit(event.type === 'rows' ? { ...event, rows: event.rows.map(hide) } : event),
  };
}
