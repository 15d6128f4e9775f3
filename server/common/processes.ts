import { setTimeout as sleep } from 'node:timers/promises';

/** Longer than any JVM of ours takes to end. A process that outlasts it is a stranger that was given the same id. */
const ORPHAN_PATIENCE_MS = 8000;

/** A JVM, and the Lakelab that started it. */
export interface Owned {
  pid: number;
  owner: number;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A JVM whose owner has died is on its way out, and is waited for. */
export async function isInUse({ pid, owner }: Owned, signal?: AbortSignal): Promise<boolean> {
  if (isAlive(owner)) return isAlive(pid);
  for (const deadline = Date.now() + ORPHAN_PATIENCE_MS; isAlive(pid) && Date.now() < deadline;)
    await sleep(50, undefined, { signal });
  return false;
}
