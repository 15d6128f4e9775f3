import { describe, expect, test } from 'vitest';
import { sharedLab } from '../support/lab';
import { isLoopback, listenersOf } from '../support/listeners';
import { ON_STACK, STACKS } from '../support/matrix';
import { STREAMING, TICKS } from '../support/scripts';

const everywhere = (...keys) => keys.map((key) => `SET '${key}' = '0.0.0.0';`).join('');

describe.each(STACKS)(ON_STACK, (stack) => {
  const { lab, follow } = sharedLab({ stack });

  // A cluster has REST and a blob server, and a query a collect sink. A taskmanager key brings a second cluster.
  test.each([
    ['by default', '', 3],
    ['after SET asks for every interface', everywhere('rest.bind-address', 'jobmanager.bind-host'), 3],
    ['in a cluster of its own', everywhere('rest.bind-address', 'jobmanager.bind-host', 'taskmanager.bind-host'), 5],
  ])('every listener is on loopback %s', async (_, settings, least) => {
    const query = follow(`${settings}${STREAMING}${TICKS} SELECT * FROM ticks`, { span: undefined });
    await expect.poll(() => query.changes.length).toBeGreaterThan(0);
    const listeners = await listenersOf(lab.engines.all[0].jvm.pid);
    await query.stop();
    expect(listeners.length).toBeGreaterThanOrEqual(least);
    expect(listeners.filter((listener) => !isLoopback(listener))).toEqual([]);
  });
});
