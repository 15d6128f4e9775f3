import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { LakelabError, type Place } from '../common/errors';
import type { JobEnd, JobStart, Methods } from './protocol';

/** Kafka's producer would try for two minutes to reach a broker that has gone. */
const FAILURE_PATIENCE_MS = 3000;

/** The JVM or the gateway that a job is stopped through. */
export interface JobControl {
  tell(method: 'cancelJob', params: Methods['cancelJob'][0]): void;
  request(method: 'stopWithSavepoint', params: Methods['stopWithSavepoint'][0]): Promise<string>;
}

/** A Flink job, in one of our JVMs or on a real cluster. */
export class Job {
  readonly id: string;
  readonly name: string;
  readonly isQuery: boolean;
  readonly webUi: string;
  readonly startedAt = new Date();
  state: 'RUNNING' | JobEnd['state'] = 'RUNNING';
  error?: LakelabError;
  /** The statement or main that started it. */
  origin?: Place;
  /** It serves a service, so no run waits for it. */
  isService = false;
  /** Its checkpoints are kept. */
  canResume = false;
  savepoint?: string;
  /** Runs before anyone else hears of its end, and again once it has a savepoint. */
  onEnd?: () => void;
  /** Never rejects. */
  readonly ended: Promise<void>;
  private markEnded!: () => void;
  private fault?: LakelabError;

  constructor(
    private readonly control: JobControl,
    start: Omit<JobStart, 'request'>,
    /** The name of the real cluster that it is on. */
    readonly cluster?: string,
  ) {
    this.id = start.job;
    this.name = start.name;
    this.isQuery = start.isQuery;
    this.webUi = `${start.webUi}/#/job/running/${start.job}/overview`;
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
  }

  get isRunning(): boolean {
    return this.state === 'RUNNING';
  }

  end(state: JobEnd['state'], itsOwnError?: LakelabError): void {
    if (!this.isRunning) return;
    const error = state === 'FINISHED' ? undefined : (this.fault ?? itsOwnError);
    this.state = error ? 'FAILED' : state;
    this.error = this.origin ? error?.at(this.origin) : error;
    this.onEnd?.();
    this.markEnded();
  }

  async cancel(): Promise<void> {
    if (this.isRunning) this.control.tell('cancelJob', { job: this.id });
    await this.ended;
  }

  /** For a cause that we can see and Flink cannot. */
  async fail(fault: LakelabError): Promise<void> {
    const advice = t(
      'The job can go on from its last checkpoint: choose Resume in the Jobs view, or run with --resume.',
    );
    this.fault = this.canResume ? new LakelabError(fault.code, `${fault.message} ${advice}`, fault.facts) : fault;
    // A job that is being cancelled takes no more checkpoints, so there is no need to see it out.
    await Promise.race([this.cancel(), sleep(FAILURE_PATIENCE_MS, undefined, { ref: false })]);
    this.end('FAILED');
  }

  async endedOrCancelledBy(signal: AbortSignal): Promise<void> {
    const cancel = () => void this.cancel();
    if (signal.aborted) cancel();
    signal.addEventListener('abort', cancel);
    await this.ended;
    signal.removeEventListener('abort', cancel);
  }

  /** Gives the savepoint's path. */
  async stopWithSavepoint(directory: string, drain: boolean): Promise<string> {
    this.savepoint = await this.control.request('stopWithSavepoint', { job: this.id, directory, drain });
    await this.ended;
    this.onEnd?.();
    return this.savepoint;
  }
}
