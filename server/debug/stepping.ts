import type { Location } from './jdwp/classes';
import { only, type StepDepth } from './jdwp/events';
import type { Cancel } from './jdwp/requests';
import type { JavaThread } from './jdwp/threads';
import { PLUMBING } from './plumbing';

/** Flink's and Paimon's code generators compile in memory, and make up a file name, if any, that is no real one. */
const REAL_SOURCE = /\.(java|scala|kt)$/;

/** The steps that are under way, at most one a thread. */
export class Steps {
  private readonly cancels = new Map<bigint, Cancel>();

  /** The thread halts on the next line that somebody wrote, unless it is to be `passed`. The caller resumes it. */
  async begin(
    thread: JavaThread,
    depth: StepDepth,
    isPassed?: (location: Location) => Promise<boolean>,
  ): Promise<void> {
    await this.end(thread.id);
    const filters = [only.step(thread, depth), ...PLUMBING.map(only.outsideClasses)];
    const cancel = await thread.vm.requests.add('step', filters, async ({ location }, arrived) => {
      if (location && (await isPassed?.(location))) await this.begin(arrived, depth, isPassed);
      else if (location && (await isWritten(location))) return { reason: 'step' };
      // Generated code calls real code, which a step into is after.
      else await this.begin(arrived, depth === 'into' ? 'into' : 'out');
      return undefined;
    });
    this.cancels.set(thread.id, cancel);
  }

  async end(threadId: bigint): Promise<void> {
    const cancel = this.cancels.get(threadId);
    this.cancels.delete(threadId);
    await cancel?.();
  }

  async endAll(): Promise<void> {
    await Promise.all([...this.cancels.keys()].map((threadId) => this.end(threadId)));
  }
}

async function isWritten(location: Location): Promise<boolean> {
  const [line, file = ''] = await Promise.all([location.line(), location.method.owner.sourceFile()]);
  return line !== undefined && REAL_SOURCE.test(file) && !location.method.isGlue;
}
