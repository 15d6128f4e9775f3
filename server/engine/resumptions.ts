import type { SqlRequest } from '../lab';
import type { Step } from '../sql/steps';
import type { Job } from './job';

/** For each statement's latest job, the run that would resume it alone. */
export class Resumptions {
  private readonly latest = new Map<string, { job: Job; request: SqlRequest }>();

  note(job: Job, request: SqlRequest, steps: Step[]): void {
    const step = steps.find(({ line, column }) => line === job.origin?.line && column === job.origin.column);
    if (!step || !job.canResume) return;
    const alone = { ...request, span: { start: step.start, end: step.end }, resumes: true, debugging: undefined };
    this.latest.set(`${request.session}\n${step.text}`, { job, request: alone });
  }

  /** Flink deletes the checkpoints of a job that finishes. */
  of(job: Job): SqlRequest | undefined {
    if (job.isRunning || (job.state === 'FINISHED' && !job.savepoint)) return undefined;
    return this.latest.values().find((each) => each.job === job)?.request;
  }

  forget(workspace: string): void {
    for (const [key, { request }] of this.latest) if (request.workspace === workspace) this.latest.delete(key);
  }
}
