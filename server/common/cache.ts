import { t } from '@vscode/l10n';
import envPaths from 'env-paths';
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import type { Task } from './task';

export interface Entry {
  kind: string;
  key: unknown;
  /** Files whose changes do not matter to this reader. */
  ignores?: (file: string) => boolean;
}

export interface Built<T> {
  value: T;
  /** Files and folders that the value was made from. */
  inputs?: string[];
  /** Files that the value points at. */
  outputs?: string[];
}

interface Stored<T> {
  value: T;
  stamps: Record<string, string>;
}

/** Raise it when the value of any kind of entry changes its shape. */
const SHAPE = 1;

/**
 * Answers that are slow to get, shared by every window and command line.
 * One holds for as long as none of its inputs and outputs has changed.
 */
export class Cache {
  constructor(readonly root = path.resolve(process.env.LAKELAB_CACHE || envPaths('lakelab', { suffix: '' }).cache)) {}

  async peek<T>(entry: Entry): Promise<T | undefined> {
    try {
      const { value, stamps } = JSON.parse(await readFile(this.recordOf(entry), 'utf8')) as Stored<T>;
      const holds = Object.entries(stamps).every(([file, was]) => entry.ignores?.(file) || stamp(file) === was);
      return holds ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /** `build` gets a folder for its outputs. It runs in one process at a time. */
  async get<T>(entry: Entry, task: Task, build: (folder: string) => Promise<Built<T>>): Promise<T> {
    const known = await this.peek<T>(entry);
    if (known !== undefined) return known;
    const folder = path.dirname(this.recordOf(entry));
    await mkdir(folder, { recursive: true });
    const release = await waitForLock(folder, task);
    try {
      return (await this.peek<T>(entry)) ?? (await this.store(entry, () => build(folder)));
    } finally {
      await release().catch(() => undefined);
    }
  }

  private async store<T>(entry: Entry, build: () => Promise<Built<T>>): Promise<T> {
    const startedAt = Date.now() + 1;
    const { value, inputs = [], outputs = [] } = await build();
    const stamps = Object.fromEntries([...inputs, ...outputs].map((file) => [file, stamp(file)]));
    for (const file of inputs) {
      const savedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (savedAt > startedAt && savedAt <= Date.now() + 1) stamps[file] = 'saved during the build';
    }
    await writeFileAtomic(this.recordOf(entry), JSON.stringify({ value, stamps } satisfies Stored<T>), {
      fsync: false,
    });
    return value;
  }

  private recordOf({ kind, key }: Entry): string {
    return path.join(this.root, kind, digest([SHAPE, key]), 'entry.json');
  }
}

/** Differs whenever the file, or the list of what is in the folder, has changed. */
export function stamp(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  return found ? `${found.size}:${found.mtimeMs}` : 'absent';
}

export function fingerprint(files: string[]): string {
  return digest(files.map((file) => [file, stamp(file)]));
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

/** Gives the function that lets go of it. */
export async function waitForLock(folder: string, task: Task): Promise<() => Promise<void>> {
  for (;;) {
    try {
      // Losing the lock, as a laptop does in its sleep, costs at most some work done twice.
      return await lock(folder, { stale: 6000, update: 1000, onCompromised: () => undefined });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      task.report(t('Waiting for another Lakelab that is preparing the same files'));
      await sleep(100, undefined, { signal: task.signal });
    }
  }
}
