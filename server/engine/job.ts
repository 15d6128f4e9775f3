import type { LakelabError, Place } from '../common/errors';
import type { JobEnd, JobStart, Methods } from './protocol';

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
  /** Never rejects. */
  readonly ended: Promise<void>;
  private markEnded!: () => void;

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

  end(state: JobEnd['state'], error?: LakelabError): void {
    this.state = state;
    this.error = this.origin ? error?.at(this.origin) : error;
    this.markEnded();
  }

  async cancel(): Promise<void> {
    if (this.isRunning) this.control.tell('cancelJob', { job: this.id });
    await this.ended;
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
    const savepoint = await this.control.request('stopWithSavepoint', { job: this.id, directory, drain });
    await this.ended;
    return savepoint;
  }
}
