import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import type { Job } from './job';
import type { ClientCommand } from './protocol';
import type { SqlRun } from './run';
import { showTable } from './textTable';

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
  const paths = await Promise.all(jobs.map((job) => job.stopWithSavepoint(savepoints, command.drain)));
  await showTable(
    ['savepoint path'],
    paths.map((savepoint) => [savepoint]),
    run,
  );
}
