import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import type { Job } from '../engine/job';
import type { SqlRun } from '../engine/run';
import { fileUri, linkTo } from '../engine/warehouse';
import { statementError } from '../failures/statementError';
import type { Step } from '../sql/steps';
import type { Stack } from '../toolchain/stack';
import type { ServiceName } from './description';
import type { Serving } from './service';
import type { Supervisor } from './supervisor';

const TIERING_JOB = 'Fluss tiering';
/** The job of a Fluss that has ended may still be on its way out when the next one starts. */
const tiered = new WeakMap<Job, Serving>();

/** What the directives of one run ask for, started as each is reached. */
export class Needs {
  /** Also fires when a service that the script talks to has ended. */
  readonly signal: AbortSignal;
  private readonly loss = new AbortController();
  private readonly used = new Set<AbortSignal>();
  private readonly releases: (() => void)[] = [];

  constructor(
    private readonly supervisor: Supervisor,
    private readonly script: string,
    private readonly task: Task,
  ) {
    this.signal = AbortSignal.any([task.signal, this.loss.signal]);
  }

  async startServices(step: Step, run: SqlRun): Promise<(readonly [ServiceName, Serving])[]> {
    const { services = [], hasTiering } = step;
    refuseLossyTiering([step], run.runtime.versions, run.file);
    const started = await Promise.all(services.map(async (name) => [name, await this.start(name, run)] as const));
    for (const [name, { lost }] of started) {
      if (this.used.has(lost) || !this.script.includes(`\${${name}}`)) continue;
      this.used.add(lost);
      this.releases.push(whenLost(lost, (error) => this.loss.abort(error)));
    }
    if (hasTiering) await this.startTiering(step, run);
    return started;
  }

  start(name: ServiceName, run: SqlRun): Promise<Serving> {
    const notify = (text: string) => void run.emit({ type: 'notice', text });
    return this.supervisor.get(name, run).start(this.task, notify);
  }

  async emptyTopics(step: Step, run: SqlRun): Promise<void> {
    for (const topic of step.topicsToEmpty ?? []) {
      const { address } = await this.start('kafka', run);
      await callMain('lakelab.kafka.EmptyTopic', [address, topic], step, run);
    }
  }

  /** The clients of Kafka and Fluss retry for ever, so their job would only seem to hang. */
  guard(job: Job, onFailure: () => void): void {
    for (const lost of this.used) void job.ended.then(whenLost(lost, (error) => void job.fail(error).then(onFailure)));
  }

  release(): void {
    for (const release of this.releases) release();
  }

  private async startTiering(step: Step, run: SqlRun): Promise<void> {
    const fluss = await this.start('fluss', run);
    const { address, lost } = fluss;
    if (run.jvm.runningJobs.some((job) => tiered.get(job) === fluss)) return;
    // Paimon 1 would percent-encode a space in the warehouse's real path.
    const lake = fileUri(path.join(linkTo(run.warehouse, run.jvm.scratch), 'fluss'));
    await callMain('lakelab.fluss.Tiering', [TIERING_JOB, address, lake], step, run, (job) => {
      job.origin = { file: run.file, line: step.line };
      job.isService = true;
      tiered.set(job, fluss);
      void job.ended.then(whenLost(lost, () => void job.cancel()));
      void job.ended.then(() => job.error && this.loss.abort(job.error));
    });
  }
}

/** Gives the function that stops listening. */
function whenLost(lost: AbortSignal, act: (error: LakelabError) => void): () => void {
  const listener = () => act(lost.reason as LakelabError);
  if (lost.aborted) listener();
  lost.addEventListener('abort', listener);
  return () => lost.removeEventListener('abort', listener);
}

async function callMain(main: string, args: string[], step: Step, run: SqlRun, onJob?: (job: Job) => void) {
  await run.jvm.request('callMain', { main, args }, onJob).catch((error: unknown) => {
    if (!String(error).includes(`ClassNotFoundException: ${main}`)) throw statementError(error, step, run);
    const message = t('This comment needs its connector. Declare a Kafka table or a Fluss catalog in the script.');
    throw new LakelabError('missing-connector', message, {
      blame: 'input',
      place: { file: run.file, line: step.line },
    });
  });
}

export function refuseLossyTiering(steps: Step[], { paimon = '1' }: Partial<Stack>, file?: string): void {
  const line = steps.find(({ hasTiering }) => hasTiering)?.line;
  if (line === undefined || Number.parseInt(paimon) < 2) return;
  const message = t(
    'Fluss must not tier into Paimon {0}: the snapshots commit, but their data files are missing. Use Paimon 1.3.1, which Lakelab picks if you choose no version.',
    paimon,
  );
  throw new LakelabError('fluss-loses-data', message, { blame: 'setup', place: { file, line } });
}
