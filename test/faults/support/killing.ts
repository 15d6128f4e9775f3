import * as fc from 'fast-check';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { processTree } from '../../support/processTable';
import { Ledger } from './ledger';
import { expectNoAbandonedFiles, expectNothingLeft, kill, ownTemporaryFolder } from './leftovers';

export const SEED = Number(process.env.LAKELAB_SEED ?? 2026);

/** Something to kill, with the workload around it. */
export interface Target {
  /** Picks it among the processes that the test has started. */
  find(processes): number | undefined;
  /** Writes until the signal, and then deals with the write that was under way. */
  write(ledger: Ledger, killed: AbortSignal): Promise<void>;
  /** The next run: starts it again, and gives the batch of each row. */
  read(): Promise<string[]>;
  /** Ends it in the usual way, so that the next write has to start it. */
  stop?(): Promise<unknown>;
  close(): Promise<unknown>;
  isAtomic?: boolean;
  /** Which temporary files are ours, where not all are. */
  temporaryFiles?: RegExp;
}

/** Every fourth kill comes while the target starts, and each other one some time after a commit. */
export async function killRepeatedly(open: () => Promise<Target>, times: number, longestMs = 1000) {
  const temporary = ownTemporaryFolder();
  const delays = await fc.sample(fc.noBias(fc.nat(longestMs)), { seed: SEED, numRuns: times });
  const [target, ledger] = [await open(), new Ledger()];
  try {
    for (const [round, delayMs] of delays.entries()) {
      await killOnce(target, ledger, delayMs, round % 4 === 1);
      ledger.verify(await target.read(), target);
      await expectNoAbandonedFiles(temporary, target.temporaryFiles);
    }
  } finally {
    await target.close();
  }
  await expectNothingLeft(temporary, target.temporaryFiles);
  return ledger.acknowledged.size;
}

async function killOnce(target: Target, ledger: Ledger, delayMs: number, isEarly: boolean) {
  if (isEarly) await target.stop?.();
  const [killed, before] = [new AbortController(), ledger.acknowledged.size];
  const writing = target.write(ledger, killed.signal);
  const until = (probe) => Promise.race([writing, expect.poll(probe, { timeout: 240_000 }).toBeTruthy()]);
  const find = async () => target.find(await processTree(process.pid));
  let expectNoOrphans;
  try {
    await until(isEarly ? find : () => ledger.acknowledged.size > before);
    await sleep(delayMs);
    const victim = await find();
    expect(victim, 'the process to kill').toBeDefined();
    expectNoOrphans = await kill(victim);
  } finally {
    killed.abort();
  }
  await writing;
  await expectNoOrphans();
}
