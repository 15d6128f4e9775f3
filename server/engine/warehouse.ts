import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../common/cache';
import { withoutComments } from '../sql/tokens';

export const WAREHOUSE_VARIABLE = '${warehouse}';

/** The one warehouse that is ours to reset. */
export function ownWarehouse(workspace: string): string {
  return path.join(workspace, '.lakelab', 'warehouse');
}

export function usesWarehouseVariable(script: string): boolean {
  return script.includes(WAREHOUSE_VARIABLE) && withoutComments(script).includes(WAREHOUSE_VARIABLE);
}

/** Not percent-encoded: Flink, Paimon and Iceberg would take %20 for three characters. */
export function fileUri(folder: string, separator: string = path.sep): string {
  const slashed = folder.replaceAll(separator, '/');
  return `file://${slashed.startsWith('/') ? '' : '/'}${slashed}`;
}

/** Another name for a folder. Removing the link leaves the folder. */
export function linkTo(folder: string, inside: string): string {
  const link = path.join(inside, `warehouse-${digest(folder)}`);
  mkdirSync(folder, { recursive: true });
  // A junction needs no rights on Windows, and is a symbolic link elsewhere.
  if (!existsSync(link)) symlinkSync(folder, link, 'junction');
  return link;
}

export async function createOwnWarehouse(workspace: string): Promise<void> {
  const isNew = !existsSync(path.join(workspace, '.lakelab'));
  await mkdir(ownWarehouse(workspace), { recursive: true });
  if (isNew) await writeFile(path.join(workspace, '.lakelab', '.gitignore'), '*\n');
}

/** All or nothing: half a table would be worse than either. */
export async function removeOwnWarehouse(workspace: string): Promise<void> {
  const warehouse = ownWarehouse(workspace);
  if (!existsSync(warehouse)) return;
  const bin = await mkdtemp(`${warehouse}-removed-`);
  try {
    await rename(warehouse, path.join(bin, 'warehouse'));
  } finally {
    await rm(bin, { recursive: true, force: true, maxRetries: 3 });
  }
}
