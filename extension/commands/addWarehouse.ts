import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Context } from '../context';
import type { TableNode } from '../tables/nodes';

export async function addWarehouse({ warehouses }: Context): Promise<void> {
  const chosen = await vscode.window.showOpenDialog({
    canSelectFiles: false,
    canSelectFolders: true,
    title: t('A warehouse, or one table'),
  });
  await warehouses.setAdded([...warehouses.added, ...(chosen ?? []).map(({ fsPath }) => fsPath)]);
}

/** From the view. Nothing on disk changes. */
export function removeWarehouse({ warehouses }: Context, node: TableNode): Promise<void> {
  return warehouses.setAdded(warehouses.added.filter((folder) => folder !== node.warehouse));
}
