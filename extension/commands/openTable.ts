import path from 'node:path';
import * as vscode from 'vscode';
import type { Context } from '../context';
import type { TableNode, TableTarget } from '../tables/nodes';

export async function openTable(context: Context, node?: TableNode): Promise<void> {
  const target = await targetOf(context, node);
  if (target) (await import('../tables/tablePage')).showTable(context, target);
}

/** That of a node of the Tables view; from the palette, the one that the user picks. */
export async function targetOf({ warehouses }: Context, node?: TableNode): Promise<TableTarget | undefined> {
  if (node?.target) return node.target;
  const [{ tablesIn }, { tableName }] = await Promise.all([
    import('../../server/tables/open'),
    import('../../server/tables/names'),
  ]);
  const items = (await warehouses.all()).flatMap((warehouse) =>
    tablesIn(warehouse).map((folder) => ({
      label: tableName({ folder }).replaceAll('`', ''),
      description: path.dirname(path.dirname(folder)),
      folder,
    })),
  );
  const chosen = await vscode.window.showQuickPick(items);
  return chosen && { folder: chosen.folder };
}
