import type { Context } from '../context';

export async function stopEngine({ lab, sqlRuns }: Context): Promise<void> {
  await Promise.all([sqlRuns.stop(), lab.engines.stop()]);
}
