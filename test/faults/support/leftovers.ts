import { mkdtempSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { freePorts } from '../../../server/services/ports';
import { listenersOf } from '../../support/listeners';
import { allProcesses, processTree } from '../../support/processTable';

const SLOWLY = { interval: 250 };

/** Gives the test, and all that it starts, a temporary folder that nothing else on the machine uses. */
export function ownTemporaryFolder() {
  // Short, because the editor makes its sockets there.
  const folder = mkdtempSync(path.join(process.env.LAKELAB_TEST_ROOT, '临时 '));
  for (const name of ['TMPDIR', 'TMP', 'TEMP']) vi.stubEnv(name, folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

/** Every JVM names its scratch folder in its command, so this also finds one whose parent has gone. */
const usersOf = async (temporary) =>
  (await allProcesses()).filter(({ command }) => command.includes(path.basename(temporary).split(' ').at(-1)));

/** Kills one process. Gives the check that all that it had started has gone too, and that their ports are free. */
export async function kill(pid) {
  const family = (await processTree(pid)).map((each) => each.pid);
  const listeners = await Promise.all(family.map((each) => listenersOf(each).catch(() => [])));
  const ports = Object.fromEntries(listeners.flat().map((address) => [address, Number(address.split(':').at(-1))]));
  process.kill(pid, 'SIGKILL');
  return async () => {
    await expect
      .poll(async () => (await allProcesses()).filter((each) => family.includes(each.pid)), SLOWLY)
      .toEqual([]);
    await expect.poll(() => freePorts(Object.keys(ports), ports), SLOWLY).toEqual(ports);
  };
}

/** All that is in the folder belongs to a process that is running. */
export async function expectNoAbandonedFiles(temporary, judged = /./) {
  const abandoned = async () => {
    const users = await usersOf(temporary);
    return readdirSync(temporary).filter(
      (name) => judged.test(name) && !users.some(({ command }) => command.includes(name)),
    );
  };
  await expect.poll(abandoned, SLOWLY).toEqual([]);
}

export async function expectNothingLeft(temporary, judged?) {
  await expect.poll(() => usersOf(temporary), SLOWLY).toEqual([]);
  await expectNoAbandonedFiles(temporary, judged);
}
