import type { Job } from './job';
import { CANCEL_PATIENCE_MS, type Jvm } from './jvm';
import type { Execution, Outcome } from './protocol';

let lastId = 0;

/** The half of a session that lives in one JVM: its table environment. */
export class RemoteSession {
  private readonly session = ++lastId;
  isClosed = false;

  constructor(readonly jvm: Jvm) {}

  /** The signal cancels the statement's jobs. If that does not end it, the session is closed over it. */
  async execute(execution: Execution, signal: AbortSignal, onJob?: (job: Job) => void): Promise<Outcome> {
    signal.throwIfAborted();
    const jobs: Job[] = [];
    const reply = this.jvm.request('execute', { session: this.session, ...execution }, (job) => {
      jobs.push(job);
      onJob?.(job);
      if (signal.aborted) void job.cancel();
    });
    let patience: NodeJS.Timeout | undefined;
    let cancel!: () => void;
    const abandoned = new Promise<never>((_, reject) => {
      cancel = () => {
        for (const job of jobs) void job.cancel();
        patience = setTimeout(() => {
          this.close();
          reject(signal.reason as Error);
        }, CANCEL_PATIENCE_MS);
      };
    });
    signal.addEventListener('abort', cancel);
    try {
      return await Promise.race([reply, abandoned]);
    } finally {
      signal.removeEventListener('abort', cancel);
      clearTimeout(patience);
    }
  }

  close(): void {
    this.isClosed = true;
    this.jvm.tell('closeSession', { session: this.session });
  }
}
