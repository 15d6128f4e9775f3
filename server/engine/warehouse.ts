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

/** Where a run's tables are, and whose they are. */
export interface Home {
  workspace: string;
  warehouse: string;
}

/** What is kept there makes sense only with the tables of that one warehouse. */
export function besideWarehouse({ workspace, warehouse }: Home, kind: 'services' | 'checkpoints'): string {
  return path.join(
    workspace,
    '.lakelab',
    warehouse === ownWarehouse(workspace) ? kind : `${kind}-${digest(warehouse)}`,
  );
}

export async function createOwnFolder(workspace: string): Promise<void> {
  const isNew = await mkdir(path.join(workspace, '.lakelab'), { recursive: true });
  if (isNew) await writeFile(path.join(workspace, '.lakelab', '.gitignore'), '*\n');
}

export async function createOwnWarehouse(workspace: string): Promise<void> {
  await createOwnFolder(workspace);
  await mkdir(ownWarehouse(workspace), { recursive: true });
}

/** All or nothing: half a table would be worse than either. */
export async function removeWhole(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const bin = await mkdtemp(`${folder}-removed-`);
  try {
    await rename(folder, path.join(bin, 'folder'));
  } finally {
    await rm(bin, { recursive: true, force: true, maxRetries: 3 });
  }
}
