// Reading is synchronous: for thousands of small files that is five times as fast.

import { t } from '@vscode/l10n';
import { LRUCache } from 'lru-cache';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { Unreadable } from './problems';

const LARGEST_MEGABYTES = 256;

/** Sized by the bytes on disk. Decoded, they take some twenty times that. */
const decoded = new LRUCache<string, { value: unknown }>({ maxSize: 16 * 2 ** 20 });

export function readBytes(file: string, size = statSync(file).size): Buffer {
  if (size <= LARGEST_MEGABYTES * 2 ** 20) return readFileSync(file);
  throw new Unreadable(t('It is larger than {0} MB, which is the most that Lakelab decodes.', LARGEST_MEGABYTES));
}

/** Decodes a file once for as long as it is unchanged. A file must always go to the same `decode`. */
export function readCached<T>(file: string, decode: (bytes: Buffer) => T): T {
  const { size, mtimeMs } = statSync(file);
  const key = `${size}:${mtimeMs}:${file}`;
  const known = decoded.get(key) ?? { value: decode(readBytes(file, size)) };
  decoded.set(key, known, { size: size + 1 });
  return known.value as T;
}

/** Nothing for a folder that is not there. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}

/** What follows the prefix, of the names that have it. */
export function namesAfter(prefix: string, folder: string): string[] {
  return namesIn(folder).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
}

/** A table's files have unique names, which is safer than rebuilding their escaped paths, and survives a move. */
export function fileFinder(tableFolder: string): (name: string) => string {
  const all = globSync('**', { cwd: tableFolder, followSymbolicLinks: false, ignore: ['snapshot', 'branch'] });
  const byName = new Map(all.map((file) => [path.posix.basename(file), file]));
  return (name) => path.join(tableFolder, byName.get(name) ?? path.basename(name));
}
