import type { Needs } from '../services/needs';
import { readsAndWrites } from '../sql/kinds';
import type { Step } from '../sql/steps';
import { tidied } from '../sql/tokens';
import type { JarChanges } from '../toolchain/jarChanges';
import { TrinoSteps } from '../trino/steps';
import { Checkpoints } from './checkpoints';
import { resumed } from './resume';
import type { SqlRun } from './run';
import { Session } from './session';
import { type Execute, isExpected, runStep } from './step';

/** What to run: some steps, and those above them that their session may need. */
export interface Script {
  above: Step[];
  steps: Step[];
  needs: Needs;
  /** Its streaming writes go on from their last checkpoints. */
  resumes?: boolean;
  /** Lends the work an engine with other jars. */
  withJars(changes: JarChanges, work: (run: SqlRun) => Promise<boolean>): Promise<boolean>;
}

/** Stops at the first statement that fails, unless it was expected to. */
export async function runScript(whole: Script, session: Session, surroundings: SqlRun): Promise<void> {
  const run = { ...surroundings, variables: session.variables };
  const script = whole.resumes ? await resumed(whole, run) : whole;
  const { above, steps, needs } = script;
  const provideFor = async (step: Step) => {
    for (const [name, serving] of await needs.startServices(step, run)) session.define(name, serving.address, serving);
  };
  for (const step of above) await provideFor(step);
  await session.catchUp(settingUp(above), run);
  const trino = new TrinoSteps(script, run);
  for (const [index, step] of steps.entries()) {
    run.signal.throwIfAborted();
    run.debugging?.reaches?.(step.line);
    await provideFor(step);
    await needs.emptyTopics(step, run);
    if (step.isOnlySetUp) await session.catchUp(settingUp([step]), run);
    if (step.isOnlySetUp || (await trino.skips(step))) continue;
    const inOwnSession = (elsewhere: SqlRun) =>
      runAfresh(step, [...above, ...steps.slice(0, index)], { ...elsewhere, variables: run.variables });
    const begin = () => new Checkpoints(step, [...above, ...steps], run).begin(step.resumeFrom);
    const execute: Execute = (attempt) =>
      step.isForTrino
        ? trino.run(step, session.trino, attempt)
        : session.run(step, { ...run, ...attempt }, readsAndWrites(step) ? begin : undefined);
    const keep = (name: string, value: string) => session.define(name, value);
    if (!(await (step.jars ? script.withJars(step.jars, inOwnSession) : runStep(step, { ...run, keep }, execute))))
      break;
  }
}

const settingUp = (steps: Step[]) =>
  steps.filter(
    ({ expectedError, isForTrino, isFallback }) => expectedError === undefined && !isForTrino && !isFallback,
  );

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
  return runStep(step, run, (attempt) => session.run(step, { ...run, ...attempt }));
}

function announce({ line, text }: Step, { jvm, emit }: SqlRun) {
  jvm.secrets.learn(text);
  return emit({ type: 'statement', line, sql: jvm.secrets.hide(tidied(text)), engine: 'flink' });
}
