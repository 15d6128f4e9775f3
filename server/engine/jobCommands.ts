import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { LakelabError } from '../common/errors';
import type { Job } from './job';
import type { ClientCommand } from './protocol';
import type { SqlRun } from './run';
import { showTable } from './textTable';

const DEPLOYMENT_PATIENCE_MS = 60_000;

/** A script cannot know an id in advance, so a job's name serves as well. */
const isCalled = (idOrName: string) => (job: Job) => job.id === idOrName.toLowerCase() || job.name === idOrName;

export function showJobs(only: string | undefined, run: SqlRun): Promise<void> {
  const jobs = [...run.jvm.jobs.values()].filter((job) => only === undefined || isCalled(only)(job));
  const rows = jobs.map(({ id, name, state, startedAt }) => [id, name, state, startedAt.toISOString().slice(0, -1)]);
  return showTable(['job id', 'job name', 'status', 'start time'], rows, run);
}

export async function stopJob(
  command: ClientCommand & { kind: 'stopJob' },
  savepoints: string,
  run: SqlRun,
): Promise<void> {
  const jobs = run.jvm.runningJobs.filter(isCalled(command.job));
  if (jobs.length === 0) {
    const message = t('No running job has the id or name "{0}". SHOW JOBS lists them.', command.job);
    throw new LakelabError('no-such-job', message, { blame: 'input' });
  }
  if (!command.savepoint) {
    await Promise.all(jobs.map((job) => job.cancel()));
    return;
  }
  const paths = await Promise.all(jobs.map((job) => stopOnceDeployed(job, savepoints, command.drain, run.signal)));
  await showTable(
    ['savepoint path'],
    paths.map((savepoint) => [savepoint]),
    run,
  );
}

/** Flink refuses a savepoint until every task is running, and a script gets here sooner than that. */
async function stopOnceDeployed(job: Job, savepoints: string, drain: boolean, signal: AbortSignal): Promise<string> {
  const deadline = Date.now() + DEPLOYMENT_PATIENCE_MS;
  for (;;) {
    try {
      return await job.stopWithSavepoint(savepoints, drain);
    } catch (error) {
      if (job.error) throw job.error;
      const isEarly = /Not all required tasks are currently running/.test(String(error));
      if (!isEarly || !job.isRunning || Date.now() > deadline) throw error;
      await sleep(100, undefined, { signal });
    }
  }
}
