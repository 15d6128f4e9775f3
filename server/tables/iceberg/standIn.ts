import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Cache, stamp } from '../../common/cache';
import { silentTask } from '../../common/task';
import type { Table } from '../model';
import { databaseOf, nameOfTable } from '../names';
import { IcebergTable } from './table';

/**
 * A warehouse in which a Hadoop catalog finds a table of another catalog, such as JDBC. It has only a copy of the
 * current metadata, which names the real manifests by their full paths. Nothing for a table that needs none.
 */
export async function standInWarehouse(table: Table, cache: Cache): Promise<string | undefined> {
  const [{ folder }, metadata] = [table, table instanceof IcebergTable && table.metadata];
  if (!metadata || path.basename(metadata).startsWith('v')) return undefined;
  return cache.get({ kind: 'iceberg-stand-ins', key: [metadata, stamp(metadata)] }, silentTask(), async (warehouse) => {
    const into = path.join(warehouse, databaseOf(folder), nameOfTable(folder), 'metadata');
    const copy = path.join(into, path.basename(metadata).includes('.gz') ? 'v1.gz.metadata.json' : 'v1.metadata.json');
    const hint = path.join(into, 'version-hint.text');
    await mkdir(into, { recursive: true });
    await Promise.all([copyFile(metadata, copy), writeFile(hint, '1')]);
    return { value: warehouse, outputs: [copy, hint] };
  });
}
