import { t } from '@vscode/l10n';
import { unzipSync, zipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import writeFileAtomic from 'write-file-atomic';
import { type Cache, fingerprint } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';

/** Windows takes 32,767 characters for a whole command line. */
const LONGEST_CLASSPATH = 24_000;

/** The names of the files in each jar. A jar that cannot be read is an error that names it. */
export function jarEntries(cache: Cache, jars: string[], task: Task): Promise<Record<string, string[]>> {
  return cache.get({ kind: 'jar-entries', key: fingerprint(jars) }, task, async () => {
    task.report(t('Checking jars'));
    const value: Record<string, string[]> = {};
    for (const jar of jars) value[jar] = await listJar(jar);
    return { value };
  });
}

async function listJar(jar: string): Promise<string[]> {
  const names: string[] = [];
  try {
    const note = ({ name }: { name: string }) => {
      if (!name.endsWith('/')) names.push(name);
      return false;
    };
    unzipSync(await readFile(jar), { filter: note });
    return names;
  } catch {
    throw brokenJar(jar);
  }
}

export function brokenJar(jar: string, detail?: string): LakelabError {
  const message = t(
    '{0} is broken, perhaps by a download that was cut off. Delete it, and Maven will fetch it again.',
    jar,
  );
  return new LakelabError('broken-jar', message, { blame: 'setup', detail });
}

export async function writeJar(file: string, contents: Record<string, Uint8Array>): Promise<void> {
  await writeFileAtomic(file, Buffer.from(zipSync(contents, { level: 0 })));
}

/**
 * The same classpath, short enough for a command line: if need be, as one jar whose manifest lists the rest.
 * An argument file would not do: Windows reads it in the system's code page, and a manifest holds URLs.
 */
export async function shortClasspath(cache: Cache, entries: string[], task: Task): Promise<string[]> {
  if (entries.join(path.delimiter).length <= LONGEST_CLASSPATH) return entries;
  return cache.get({ kind: 'classpath-jars', key: entries }, task, async (folder) => {
    const urls = entries.map((entry) => pathToFileURL(entry.endsWith('.jar') ? entry : entry + path.sep).href);
    const folded = `Class-Path: ${urls.join(' ')}`.replace(/.{70}(?=.)/g, '$&\r\n ');
    const jar = path.join(folder, 'classpath.jar');
    await writeJar(jar, { 'META-INF/MANIFEST.MF': Buffer.from(`Manifest-Version: 1.0\r\n${folded}\r\n\r\n`) });
    return { value: [jar], outputs: [jar] };
  });
}
