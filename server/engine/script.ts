import type { Step } from '../sql/steps';
import { tidied } from '../sql/tokens';
import type { JarChanges } from '../toolchain/jarChanges';
import type { SqlRun } from './run';
import { Session } from './session';
import { isExpected, runStep } from './step';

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
    if (!(await (step.jars ? script.withJars(step.jars, inOwnSession) : runIn(session, step, run)))) break;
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
  return runIn(session, step, run);
}

function announce({ line, text }: Step, { jvm, emit }: SqlRun) {
  jvm.secrets.learn(text);
  return emit({ type: 'statement', line, sql: jvm.secrets.hide(tidied(text)), engine: 'flink' });
}

function runIn(session: Session, step: Step, run: SqlRun): Promise<boolean> {
  return runStep(step, run, (attempt) => session.run(step, { ...run, ...attempt }));
}
