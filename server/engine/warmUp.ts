import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { packageRoot } from '../packageRoot';
import { splitStatements } from '../sql/split';
import type { Runtime } from '../toolchain/runtime';
import type { Jvm } from './jvm';
import { Session } from './session';

/** Takes a JVM through what learners do, in its scratch folder. After the signal it starts no further statement. */
export async function warmUp(jvm: Jvm, runtime: Runtime, signal: AbortSignal): Promise<void> {
  const script = await readFile(path.join(packageRoot, 'media', 'warm-up.sql'), 'utf8');
  const session = new Session();
  const run = {
    jvm,
    runtime,
    workspace: jvm.scratch,
    warehouse: path.join(jvm.scratch, 'warehouse'),
    signal: AbortSignal.timeout(120_000),
    emit: () => undefined,
  };
  for (const statement of splitStatements(script)) {
    if (signal.aborted || jvm.death) break;
    // A project may lack Paimon, and still gains from the rest.
    await session.run(statement, run).catch(() => undefined);
  }
  session.detach();
  jvm.jobs.clear();
}
