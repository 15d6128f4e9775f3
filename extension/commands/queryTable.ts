import * as vscode from 'vscode';
import { nameOfTable } from '../../server/tables/names';
import type { Context } from '../context';
import type { TableNode } from '../tables/nodes';
import { requireTrust } from '../trust';
import { targetOf } from './openTable';

/** A preview only shows rows. A query at a snapshot also opens its SQL, for the user to go on from. */
export async function queryTable(context: Context, node?: TableNode): Promise<void> {
  requireTrust();
  const target = await targetOf(context, node);
  if (!target) return;
  const [{ openTable }, { queryOf }, { standInWarehouse }] = await Promise.all([
    import('../../server/tables/open'),
    import('../../server/tables/queries'),
    import('../../server/tables/iceberg/standIn'),
  ]);
  const { folder, snapshotId, tag } = target;
  const table = openTable(target, Infinity);
  const standIn = await standInWarehouse(table, context.lab.settings().toolchain.cache);
  const content = queryOf(table, snapshotId === undefined ? undefined : { id: snapshotId, tag }, standIn);
  const document = await (snapshotId === undefined
    ? context.pages.open(`${nameOfTable(folder)}.sql`, content)
    : vscode.workspace.openTextDocument({ language: 'flinksql', content }));
  if (document.isUntitled) await vscode.window.showTextDocument(document);
  await context.sqlRuns.run(document, { file: undefined });
}
