import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import { setTimeout as sleep } from 'node:timers/promises';
import { LakelabError, type Place } from '../common/errors';
import type { Secrets } from '../common/secrets';
import { Job, type JobControl } from '../engine/job';
import type { Row } from '../engine/protocol';
import { isExpired } from './failures';
import type { Gateway } from './gateway';
import { SessionHandle } from './handle';

const BETWEEN_LOOKS_MS = 1000;
const SILENCE_BORNE_MS = 120_000;
const ENDED_JOBS_KEPT = 50;

export interface Expected {
  isQuery: boolean;
  origin: Place;
  webUi: string;
}

/**
 * The jobs that we have started through one gateway. It follows and stops them in a session of its own, since a
 * session does one thing at a time and a file's may be waiting for an INSERT.
 */
export class RemoteJobs {
  readonly all = new Map<string, Job>();
  /** Each becomes a job once the cluster lists it. */
  readonly expected = new Map<string, Expected>();
  private readonly turn = new Mutex();
  private readonly closed = new AbortController();
  private handle?: SessionHandle;
  private isWatching = false;

  private readonly control: JobControl = {
    tell: (_, { job }) => void this.stop(job),
    request: async (_, { job, directory, drain }) => {
      const statement = `STOP JOB '${job}' WITH SAVEPOINT${drain ? ' WITH DRAIN' : ''}`;
      const [row] = await this.ask(statement, directory ? { 'execution.checkpointing.savepoint-dir': directory } : {});
      return row?.[1] ?? '';
    },
  };

  constructor(
    private readonly gateway: Gateway,
    private readonly secrets: Secrets,
    private readonly onChange: () => void,
  ) {}

  expect(id: string, expected: Expected): void {
    if (!this.all.has(id)) this.expected.set(id, expected);
    if (!this.isWatching) void this.watch();
  }

  /** For a job that is known to have started. */
  add(id: string, name: string, { isQuery, origin, webUi }: Expected): Job {
    const job = this.all.get(id) ?? new Job(this.control, { job: id, name, isQuery, webUi }, this.gateway.name);
    job.origin = origin;
    const ended = [...this.all.values()].filter(({ isRunning }) => !isRunning);
    for (const old of ended.slice(0, -ENDED_JOBS_KEPT)) this.all.delete(old.id);
    this.all.set(id, job);
    this.expected.delete(id);
    if (!this.isWatching) void this.watch();
    this.onChange();
    return job;
  }

  /** Brings every job up to date. */
  async look(): Promise<void> {
    const known = this.running;
    const listed = new Map((await this.ask('SHOW JOBS')).map(([, id, name, state]) => [id, { name, state }]));
    for (const [id, expected] of this.expected) {
      const name = listed.get(id)?.name;
      if (typeof name === 'string') known.push(this.add(id, this.secrets.hide(name), expected));
    }
    for (const job of known) {
      const state = listed.get(job.id)?.state;
      if (state === 'FINISHED' || state === 'CANCELED') this.end(job, state);
      if (state === 'FAILED') this.end(job, state, failedOnCluster(job));
      if (state === undefined) this.loseSightOf(job, t('the cluster no longer lists it'));
    }
  }

  /** Jobs run on. */
  async close(signal: AbortSignal): Promise<void> {
    this.closed.abort();
    await this.handle?.close(signal);
  }

  private get running(): Job[] {
    return [...this.all.values()].filter(({ isRunning }) => isRunning);
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    let heardAt = Date.now();
    let failedLooks = 0;
    while (this.running.length + this.expected.size > 0 && !this.closed.signal.aborted) {
      try {
        await sleep(BETWEEN_LOOKS_MS, undefined, { signal: this.closed.signal });
        if (this.running.length + this.expected.size > 0) await this.look();
        [heardAt, failedLooks] = [Date.now(), 0];
      } catch (error) {
        // Counted too, because the first look after a laptop's sleep is late and may well fail.
        if (++failedLooks < 30 || Date.now() - heardAt < SILENCE_BORNE_MS) continue;
        for (const job of this.running) this.loseSightOf(job, (error as Error).message);
      }
    }
    this.isWatching = false;
  }

  private async stop(id: string): Promise<void> {
    const job = this.all.get(id);
    // It fails for a job that has just ended, which the look then shows.
    const refusal = await this.ask(`STOP JOB '${id}'`).then(
      () => undefined,
      (error: unknown) => error as Error,
    );
    await this.look().catch(() => undefined);
    if (job && refusal) this.loseSightOf(job, refusal.message);
  }

  private loseSightOf(job: Job, reason: string): void {
    const message = t(
      'Job {0} may still be running on {1}, but is out of reach: {2}. Look for it with SHOW JOBS.',
      job.id,
      this.gateway.name,
      this.secrets.hide(reason).replace(/\.$/, ''),
    );
    this.end(job, 'FAILED', new LakelabError('job-out-of-reach', message, { blame: 'setup' }));
  }

  private end(job: Job, ...ending: Parameters<Job['end']>): void {
    if (!job.isRunning) return;
    job.end(...ending);
    this.onChange();
  }

  private ask(statement: string, settings?: object): Promise<Row[]> {
    const { signal } = this.closed;
    const once = async () =>
      (this.handle ??= await SessionHandle.open(this.gateway, signal)).ask(statement, signal, settings);
    return this.turn.runExclusive(() =>
      once().catch((error: unknown) => {
        if (!isExpired(error)) throw error;
        this.handle = undefined;
        return once();
      }),
    );
  }
}

function failedOnCluster({ name, webUi }: Job): LakelabError {
  const message = t('Job "{0}" has failed. The gateway does not say why: see Exceptions at {1}', name, webUi);
  return new LakelabError('job-failed', message, { blame: 'input' });
}
