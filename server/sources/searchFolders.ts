import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import type { Cache } from '../common/cache';
import type { Task } from '../common/task';
import { decompiledFolder } from './decompiled';
import { type Download, type Downloads, sourcesJarOf } from './downloads';
import { isSafeEntry, libraryFile, libraryFolder, writeOnce } from './libraryFiles';
import { bundlesLast } from './modules';
import { classAt, isRelocated } from './names';
import type { Shelf } from './shelves';
import { readZip } from './zip';

const WRITES_AT_ONCE = 32;

/** Unpacks every sources jar that is at hand. Gives their folders, and those of the classes decompiled so far. */
export async function unpackAll(cache: Cache, downloads: Downloads, shelves: Shelf[], task: Task): Promise<string[]> {
  const folders = new Set<string>();
  for (const shelf of shelves) {
    const jars = bundlesLast(shelf.modules)
      .map((module) => sourcesJarOf(module, shelf))
      .filter((jar) => downloads.has(jar));
    const entry = { kind: 'unpacked', key: jars.map(({ id }) => id) };
    if (jars.length > 0) await cache.get(entry, task, () => unpackOnce(cache, downloads, jars, task));
    for (const name of [...entry.key, decompiledFolder(shelf)]) folders.add(libraryFolder(cache, name));
  }
  return [...folders].filter((folder) => existsSync(folder));
}

/** A file that several of the jars have is taken from the first, or a search would find everything twice. */
async function unpackOnce(cache: Cache, downloads: Downloads, jars: Download[], task: Task) {
  const seen = new Set<string>();
  const isWanted = (entry: string) =>
    /\.(java|scala)$/.test(entry) && isSafeEntry(entry) && !isRelocated(classAt(entry)) && !seen.has(entry);
  const samples: string[] = [];
  for (const jar of jars) {
    task.report(t('Unpacking the sources of {0}', jar.label));
    const contents = await readZip(downloads.fileOf(jar), isWanted);
    for (const entry of contents.keys()) seen.add(entry);
    const files = Array.from(contents, ([entry, text]) => ({ file: libraryFile(cache, jar.id, entry), text }));
    samples.push(...files.slice(0, 1).map(({ file }) => file));
    while (files.length > 0) {
      task.signal.throwIfAborted();
      await Promise.all(files.splice(0, WRITES_AT_ONCE).map(({ file, text }) => writeOnce(file, text)));
    }
  }
  return { value: true, outputs: samples };
}
