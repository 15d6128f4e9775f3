// What `expect`, `wait`, `take` and `keep` do to a statement, whichever engine runs it.

import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { isCancellation, LakelabError } from '../common/errors';
import { controllerUnder } from '../common/task';
import type { Step } from '../sql/steps';
import type { Row } from './protocol';
import type { RunEvent, RunListener, SqlRun } from './run';

const BETWEEN_TRIES_MS = 500;

export type Attempt = Pick<SqlRun, 'signal' | 'emit'>;
export interface StepRun extends Attempt, Partial<Pick<SqlRun, 'file' | 'debugging' | 'jvm'>> {
  keep?: (variable: string, value: string) => void;
}

/** Runs the statement once, from its `statement` event to its `done`. False if it ends the script. */
export type Execute = (attempt: Attempt) => Promise<boolean>;

/** False if it ends the script. */
export async function runStep(step: Step, run: StepRun, execute: Execute): Promise<boolean> {
  const { expectedError, waitSeconds, take, keepAs } = step;
  const taking: Execute = take === undefined ? execute : (attempt) => takeRows(take, attempt, execute);
  const upToTake: Execute =
    keepAs === undefined ? taking : (attempt) => keepValue(keepAs, step, { ...run, ...attempt }, taking);
  if (expectedError === undefined && waitSeconds === undefined) return upToTake({ signal: run.signal, emit: run.emit });

  const startedAt = performance.now();
  if (waitSeconds === undefined) await expectError(expectedError ?? '', step, run, upToTake);
  else await waitForTruth(waitSeconds, step, run, execute);
  await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
  return true;
}

async function expectError(wanted: string, step: Step, run: StepRun, execute: Execute) {
  const emit: RunListener = async (event) => {
    if (event.type === 'done') return;
    if (event.type !== 'job') return run.emit(event);
    await event.job.endedOrCancelledBy(run.signal);
    if (event.job.error) throw event.job.error;
  };
  try {
    await execute({ signal: run.signal, emit });
  } catch (error) {
    if (!isExpected(error, wanted, run)) throw error;
    return run.emit({ type: 'expectedError', error });
  }
  throw failureAt(step, run, 'no-error', t('This statement was expected to fail, and it has succeeded.'));
}

export function isExpected(error: unknown, wanted: string, run: StepRun): error is LakelabError {
  if (!(error instanceof LakelabError) || run.jvm?.death) return false;
  return error.code === wanted || error.message.toLowerCase().includes(wanted.toLowerCase());
}

async function takeRows(count: number, run: Attempt, execute: Execute): Promise<boolean> {
  const startedAt = performance.now();
  let left = count;
  const wasCut = await runUntil(run, execute, async (event) => {
    await run.emit(event.type === 'rows' ? { ...event, rows: event.rows.slice(0, left) } : event);
    return event.type === 'rows' && (left -= event.rows.length) <= 0;
  });
  if (wasCut) await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
  return true;
}

async function keepValue(variable: string, step: Step, run: StepRun, execute: Execute): Promise<boolean> {
  let first: Row | undefined;
  const emit: RunListener = (event) => {
    if (event.type === 'rows') first ??= event.rows[0];
    if (event.type !== 'done') return run.emit(event);
    const value = first?.[1];
    if (typeof value !== 'string')
      throw failureAt(step, run, 'nothing-to-keep', t('"keep" needs a query whose first value is not NULL.'));
    run.keep?.(variable, value);
    return run.emit(event);
  };
  return execute({ signal: run.signal, emit });
}

/** Only the try that succeeds is shown. Time in a debugger's pause is not the condition's fault, so there is no limit. */
async function waitForTruth(seconds: number, step: Step, run: StepRun, execute: Execute): Promise<void> {
  const signal = run.debugging ? run.signal : AbortSignal.any([run.signal, AbortSignal.timeout(seconds * 1000)]);
  let isAnnounced = false;
  let columns: RunEvent | undefined;
  const isTrue = async (event: RunEvent) => {
    if (event.type === 'statement' && !isAnnounced) await run.emit(event);
    isAnnounced = true;
    if (event.type === 'columns') columns = event;
    const row =
      event.type === 'rows' &&
      event.rows.find(([kind, first]) => kind.startsWith('+') && first?.toUpperCase() === 'TRUE');
    if (row && columns) for (const shown of [columns, { type: 'rows' as const, rows: [row] }]) await run.emit(shown);
    return Boolean(row);
  };
  try {
    while (!(await runUntil({ ...run, signal }, execute, isTrue))) {
      // A write would be done again and again.
      if (!columns) throw failureAt(step, run, 'bad-directive', t('"wait" needs a query that gives TRUE or FALSE.'));
      await sleep(BETWEEN_TRIES_MS, undefined, { signal });
    }
  } catch (error) {
    run.signal.throwIfAborted();
    if (!signal.aborted) throw error;
    const message = t(
      'This has not become TRUE in {0} seconds. Check the jobs that it waits for, or wait longer.',
      seconds,
    );
    throw failureAt(step, run, 'wait-timed-out', message);
  }
}

/** Whether the listener had enough, and so stopped the statement. */
async function runUntil(run: Attempt, execute: Execute, hasEnough: (event: RunEvent) => Promise<boolean>) {
  const stop = controllerUnder(run.signal);
  const emit: RunListener = async (event) => {
    if (await hasEnough(event)) stop.abort();
  };
  try {
    await execute({ signal: stop.signal, emit });
  } catch (error) {
    if (!isCancellation(error) || !stop.signal.aborted) throw error;
  }
  run.signal.throwIfAborted();
  return stop.signal.aborted;
}

function failureAt({ line, column }: Step, { file }: StepRun, code: string, message: string): LakelabError {
  return new LakelabError(code, message, { blame: 'input', place: { file, line, column } });
}
