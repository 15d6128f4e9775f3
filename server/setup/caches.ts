import { existsSync } from 'node:fs';
import { lstat, rm } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { type Cache, waitForLock } from '../common/cache';
import type { Task } from '../common/task';

export type CacheGroup = 'start-up' | 'services' | 'sources' | 'other';

export interface CacheUse {
  folder: string;
  bytes: number;
  groups: Record<CacheGroup, number>;
}

const hex = (digits: number) => '[0-9a-f]'.repeat(digits);
const RECORDS = `*/${hex(16)}/entry.json`;
/** What is kept with no record. */
const LIBRARY = [`lakelab-library/*-${hex(8)}`, `downloads/*-${hex(8)}.{jar,${hex(16)}.absent}`];

const GROUP_BY_KIND: Partial<Record<string, CacheGroup>> = {
  archives: 'start-up',
  'bare-files': 'services',
  'lakelab-library': 'sources',
  downloads: 'sources',
  shelves: 'sources',
};

/** Only what has the shape of ours: `LAKELAB_CACHE` may name a folder that also holds other things. */
async function contentsOf({ root }: Cache): Promise<{ entries: string[]; library: string[] }> {
  const find = (patterns: string | string[]) =>
    glob(patterns, { cwd: root, onlyFiles: false, expandDirectories: false, followSymbolicLinks: false });
  return { entries: (await find(RECORDS)).map((record) => path.posix.dirname(record)), library: await find(LIBRARY) };
}

export async function measureCaches(cache: Cache): Promise<CacheUse> {
  const groups = { 'start-up': 0, services: 0, sources: 0, other: 0 };
  for (const name of Object.values(await contentsOf(cache)).flat()) {
    groups[GROUP_BY_KIND[name.split('/')[0] ?? ''] ?? 'other'] += await sizeOf(path.join(cache.root, name));
  }
  return { folder: cache.root, bytes: Object.values(groups).reduce((sum, bytes) => sum + bytes), groups };
}

async function sizeOf(place: string): Promise<number> {
  const inside = await glob('**', { cwd: place, absolute: true, dot: true, followSymbolicLinks: false });
  // Another window may remove a file meanwhile.
  const found = await Promise.all([place, ...inside].map((file) => lstat(file).catch(() => undefined)));
  return found.reduce((sum, each) => sum + (each?.isFile() ? each.size : 0), 0);
}

/** The user has confirmed it. Gives the bytes that it freed. */
export async function clearCaches(cache: Cache, task: Task): Promise<number> {
  const before = await measureCaches(cache);
  const remove = (place: string) => rm(place, { recursive: true, force: true, maxRetries: 3 });
  const { entries, library } = await contentsOf(cache);
  for (const folder of entries.map((name) => path.join(cache.root, name))) {
    if (!existsSync(folder)) continue;
    const release = await waitForLock(folder, task);
    try {
      // The record first: Windows keeps a file that is open, and half an entry must not pass for a whole one.
      await remove(path.join(folder, 'entry.json'));
      await remove(folder);
    } finally {
      await release().catch(() => undefined);
    }
  }
  for (const name of library) await remove(path.join(cache.root, name));
  return before.bytes - (await measureCaches(cache)).bytes;
}
