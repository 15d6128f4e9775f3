import type { SqlRun } from './run';
import { runScript, type Script } from './script';
import { Session } from './session';

/**
 * Runs statements under the debugger, until they and their jobs have ended. It has a session of its own, so that the
 * file can run other statements while these stand still.
 */
export async function debugScript(script: Script, run: SqlRun): Promise<void> {
  const { jvm, signal, debugging } = run;
  const session = new Session();
  try {
    if (jvm.vm) await debugging?.attach(jvm, await jvm.vm, signal);
    jvm.jobs.clear();
    await runScript(script, session, run);
    await Promise.all(jvm.runningJobs.filter((job) => !job.isService).map((job) => job.endedOrCancelledBy(signal)));
    signal.throwIfAborted();
    const failed = [...jvm.jobs.values()].find(({ error }) => error);
    if (failed?.error) throw failed.error;
  } finally {
    await jvm.cancelJobs();
    session.detach();
  }
}
