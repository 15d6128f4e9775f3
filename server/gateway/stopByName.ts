import type { Statement } from '../sql/split';
import { codeTokens, opening, unquote } from '../sql/tokens';
import type { SessionHandle } from './handle';
import type { RemoteJobs } from './jobs';
import type { GatewayRun } from './run';

/**
 * A script cannot know an id in advance, so STOP JOB takes a name too. Only our own jobs answer to one, since
 * other people's may have the same. False if the statement is the gateway's to answer.
 */
export async function stopJobsByName(
  { text }: Statement,
  jobs: RemoteJobs,
  handle: SessionHandle | undefined,
  { emit }: GatewayRun,
): Promise<boolean> {
  const [found, savepoint, drain] = /^STOP JOB '[^]*'( WITH SAVEPOINT( WITH DRAIN)?)?$/.exec(opening(text)) ?? [];
  const [, , literal] = codeTokens(text);
  if (!found || !literal) return false;
  const named = [...jobs.all.values()].filter(({ name, isRunning }) => isRunning && name === unquote(literal.text));
  if (named.length === 0) return false;
  if (savepoint) {
    const { 'execution.checkpointing.savepoint-dir': folder, 'state.savepoints.dir': older } = handle?.properties ?? {};
    const paths = await Promise.all(named.map((job) => job.stopWithSavepoint(folder ?? older ?? '', Boolean(drain))));
    await emit({ type: 'columns', columns: [{ name: 'savepoint path', type: 'STRING' }], isStreaming: false });
    await emit({ type: 'rows', rows: paths.map((path) => ['+I', path]) });
  } else {
    await Promise.all(named.map((job) => job.cancel()));
  }
  return true;
}
