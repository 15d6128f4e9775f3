import { mkdtempSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { isAlive } from '../common/processes';

/** A private folder for one JVM's temporary files. Its name says who owns it. */
export function createScratch(): string {
  return mkdtempSync(path.join(os.tmpdir(), `lakelab-${process.pid}-`));
}

/** For the jobs that cannot be resumed. */
export const checkpointsIn = (scratch: string): string => path.join(scratch, 'checkpoints');

export async function removeScratch(folder: string): Promise<void> {
  // Windows holds a dead process's files for a moment. What is left goes in a later sweep.
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}

/** For what is written there before there is a JVM, whose end would remove the folder. */
export function removingOnFailure<T>(folder: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    void removeScratch(folder);
    throw error;
  }
}

/** Removes the folders of owners that died together with their JVM. */
export async function sweepScratch(): Promise<void> {
  for (const name of await readdir(os.tmpdir()).catch(() => [])) {
    const owner = /^lakelab-(\d+)-\w{6}$/.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) await removeScratch(path.join(os.tmpdir(), name));
  }
}
