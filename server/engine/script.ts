import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { isCancellation, LakelabError } from '../common/errors';
import { controllerUnder } from '../common/task';
import type { Step } from '../sql/steps';
import { tidied } from '../sql/tokens';
import type { JarChanges } from '../toolchain/jarChanges';
import type { RunEvent, RunListener, SqlRun } from './run';
import { Session } from './session';

const BETWEEN_TRIES_MS = 500;

/** What to run: some steps, and those above them that their session may need. */
export interface Script {
  above: Step[];
  steps: Step[];
  /** Lends the work an engine with other jars. */
  withJars(changes: JarChanges, work: (run: SqlRun) => Promise<boolean>): Promise<boolean>;
}

/** Stops at the first statement that fails, unless it was expected to. */
export async function runScript(script: Script, session: Session, run: SqlRun): Promise<void> {
  const { above, steps } = script;
  await session.catchUp(settingUp(above), run);
  for (const [index, step] of steps.entries()) {
    run.signal.throwIfAborted();
    run.debugging?.reaches?.(step.line);
    const inOwnSession = (elsewhere: SqlRun) => runAfresh(step, [...above, ...steps.slice(0, index)], elsewhere);
    if (!(await (step.jars ? script.withJars(step.jars, inOwnSession) : runStep(step, session, run)))) break;
  }
}

const settingUp = (steps: Step[]) => steps.filter(({ expectedError }) => expectedError === undefined);

/** Without a jar, what fails may be the setting up: Paimon 1.3 needs Hadoop to create a catalog. */
async function runAfresh(step: Step, earlier: Step[], run: SqlRun): Promise<boolean> {
  const session = new Session();
  const startedAt = performance.now();
  try {
    await session.catchUp(settingUp(earlier), { ...run, emit: () => undefined });
  } catch (error) {
    if (step.expectedError === undefined || !isExpected(error, step.expectedError, run)) throw error;
    await announce(step, run);
    await run.emit({ type: 'expectedError', error });
    await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
    return true;
  }
  return runStep(step, session, run);
}

function announce({ line, text }: Step, { jvm, emit }: SqlRun) {
  jvm.secrets.learn(text);
  return emit({ type: 'statement', line, sql: jvm.secrets.hide(tidied(text)), engine: 'flink' });
}

/** False if it ends the script. */
async function runStep(step: Step, session: Session, run: SqlRun): Promise<boolean> {
  const { expectedError, waitSeconds, take } = step;
  const execute = (surroundings: SqlRun) =>
    take === undefined ? session.run(step, surroundings) : takeRows(take, step, session, surroundings);
  if (expectedError === undefined && waitSeconds === undefined) return execute(run);

  const startedAt = performance.now();
  if (waitSeconds === undefined) await expectError(expectedError ?? '', step, execute, run);
  else await waitForTruth(waitSeconds, step, session, run);
  await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
  return true;
}

async function expectError(wanted: string, step: Step, execute: (run: SqlRun) => Promise<unknown>, run: SqlRun) {
  const emit: RunListener = async (event) => {
    if (event.type === 'done') return;
    if (event.type !== 'job') return run.emit(event);
    await event.job.endedOrCancelledBy(run.signal);
    if (event.job.error) throw event.job.error;
  };
  try {
    await execute({ ...run, emit });
  } catch (error) {
    if (!isExpected(error, wanted, run)) throw error;
    return run.emit({ type: 'expectedError', error });
  }
  throw failureAt(step, run, 'no-error', t('This statement was expected to fail, and it has succeeded.'));
}

function isExpected(error: unknown, wanted: string, run: SqlRun): error is LakelabError {
  if (!(error instanceof LakelabError) || run.jvm.death) return false;
  return error.code === wanted || error.message.toLowerCase().includes(wanted.toLowerCase());
}

async function takeRows(count: number, step: Step, session: Session, run: SqlRun): Promise<boolean> {
  const startedAt = performance.now();
  let left = count;
  const wasCut = await runUntil(step, session, run, async (event) => {
    await run.emit(event.type === 'rows' ? { ...event, rows: event.rows.slice(0, left) } : event);
    return event.type === 'rows' && (left -= event.rows.length) <= 0;
  });
  if (wasCut) await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
  return true;
}

/** Only the try that succeeds is shown. Time in a debugger's pause is not the condition's fault, so there is no limit. */
async function waitForTruth(seconds: number, step: Step, session: Session, run: SqlRun): Promise<void> {
  const signal = run.debugging ? run.signal : AbortSignal.any([run.signal, AbortSignal.timeout(seconds * 1000)]);
  let isAnnounced = false;
  let columns: RunEvent | undefined;
  const isTrue = async (event: RunEvent) => {
    if (event.type === 'statement' && !isAnnounced) await run.emit(event);
    isAnnounced = true;
    if (event.type === 'columns') columns = event;
    const row = event.type === 'rows' && event.rows.find(([kind, first]) => kind.startsWith('+') && first === 'TRUE');
    if (row && columns) for (const shown of [columns, { type: 'rows' as const, rows: [row] }]) await run.emit(shown);
    return Boolean(row);
  };
  try {
    while (!(await runUntil(step, session, { ...run, signal }, isTrue))) {
      // A write would be done again and again.
      if (!columns) throw failureAt(step, run, 'bad-directive', t('"wait" needs a query that gives TRUE or FALSE.'));
      await sleep(BETWEEN_TRIES_MS, undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted || run.signal.aborted) throw error;
    const message = t(
      'This has not become TRUE in {0} seconds. Check the jobs that it waits for, or wait longer.',
      seconds,
    );
    throw failureAt(step, run, 'wait-timed-out', message);
  }
}

/** Whether the listener had enough, and so stopped the statement. */
async function runUntil(step: Step, session: Session, run: SqlRun, hasEnough: (event: RunEvent) => Promise<boolean>) {
  const stop = controllerUnder(run.signal);
  const emit: RunListener = async (event) => {
    if (await hasEnough(event)) stop.abort();
  };
  try {
    await session.run(step, { ...run, signal: stop.signal, emit });
  } catch (error) {
    if (!isCancellation(error) || !stop.signal.aborted) throw error;
  }
  run.signal.throwIfAborted();
  return stop.signal.aborted;
}

function failureAt({ line, column }: Step, { file }: SqlRun, code: string, message: string): LakelabError {
  return new LakelabError(code, message, { blame: 'input', place: { file, line, column } });
}
