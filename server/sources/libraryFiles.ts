import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { type Cache, digest } from '../common/cache';
import { LakelabError } from '../common/errors';

/** The manifest names it too, to make the editors below it read-only. */
const LIBRARY_FOLDER = 'lakelab-library';

const LIBRARY_FILE = new RegExp(String.raw`[\\/]${LIBRARY_FOLDER}[\\/]([^\\/]+-[\da-f]{8})[\\/](.+)$`);

/** One folder for each sources jar, and for each jar that is decompiled. People see its name in the breadcrumbs. */
export function folderName(title: string, key: unknown): string {
  return `${title.replace(/[^\w.-]+/g, '-')}-${digest(key).slice(0, 8)}`;
}

export const libraryFolder = (cache: Cache, name: string): string => path.join(cache.root, LIBRARY_FOLDER, name);

export function libraryFile(cache: Cache, folder: string, entry: string): string {
  return fileInside(libraryFolder(cache, folder), entry);
}

/** Nothing, if it is no file of the library. */
export function splitLibraryFile(file: string): { folder: string; entry: string } | undefined {
  const [, folder, entry] = LIBRARY_FILE.exec(file) ?? [];
  if (!folder || !entry) return undefined;
  return { folder, entry: entry.replaceAll('\\', '/') };
}

/** Whoever made a jar chose the names in it, and they must not lead out of the folder on any system. */
export function isSafeEntry(entry: string): boolean {
  return entry.split('/').every((part) => !/^[. ]*$|[\\:\0]/.test(part));
}

function fileInside(folder: string, entry: string): string {
  if (isSafeEntry(entry)) return path.join(folder, entry);
  const message = t('A jar has a file named {0}, which leads out of its folder. Do not trust that jar.', entry);
  throw new LakelabError('broken-jar', message, { blame: 'setup' });
}

/** A file's path says what is in it, so one that is there is right. */
export async function writeOnce(file: string, content: string | Buffer): Promise<void> {
  if (existsSync(file)) return;
  await mkdir(path.dirname(file), { recursive: true });
  await writeFileAtomic(file, content, { mode: 0o444, fsync: false }).catch((error: unknown) => {
    // Another window was quicker, and Windows does not replace a read-only file.
    if (!existsSync(file)) throw error;
  });
}

/** For a file whose classpath is not known: the title that its folder was named after. */
export function describeFolder(name: string): string {
  const title = name.replace(/(?:-decompiled)?-\w+$/, '').replace(/^(.*)-(?=\d)/, '$1 ');
  return /-decompiled-\w+$/.test(name) ? t('{0}, decompiled', title) : title;
}
