import type { Job } from '../../server/engine/job';
import type { Context } from '../context';

export function stopJob(_: Context, job: Job): Promise<void> {
  return job.cancel();
}
