import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { describeCount } from '../../server/common/wording';
import type { Ref, Snapshot, Table } from '../../server/tables/model';
import { databaseOf, nameOfTable } from '../../server/tables/names';
import { formatOf, openTable, type TableAddress, tablesIn } from '../../server/tables/open';
import { describeTime } from '../../server/tables/views/jsonSheet';

const SNAPSHOTS_LISTED = 100;

/** A table, or one moment of it. Commands take this. */
export interface TableTarget extends TableAddress {
  snapshotId?: string;
  tag?: string;
}

export interface TableNode extends Partial<vscode.TreeItem> {
  children?: () => TableNode[];
  target?: TableTarget;
  warehouse?: string;
}

function node(label: string, icon: string, more: TableNode = {}): TableNode {
  const { None, Collapsed } = vscode.TreeItemCollapsibleState;
  return { label, iconPath: new vscode.ThemeIcon(icon), collapsibleState: more.children ? Collapsed : None, ...more };
}

const EXPANDED = { collapsibleState: vscode.TreeItemCollapsibleState.Expanded };
const opening = (target: TableTarget) => ({
  target,
  command: { title: t('Open'), command: 'lakelab.openTable', arguments: [{ target }] },
});

export function warehouseNodes(all: string[], added: string[]): TableNode[] {
  return all
    .filter((folder) => added.includes(folder) || existsSync(folder))
    .map((warehouse) => {
      const isOurs = path.basename(path.dirname(warehouse)) === '.lakelab';
      return node(path.basename(isOurs ? path.join(warehouse, '..', '..') : warehouse), 'archive', {
        ...EXPANDED,
        id: warehouse,
        warehouse,
        description: isOurs ? '${warehouse}' : undefined,
        tooltip: warehouse,
        contextValue: added.includes(warehouse) ? 'addedWarehouse' : 'warehouse',
        children: () => databaseNodes(warehouse),
      });
    });
}

function databaseNodes(warehouse: string): TableNode[] {
  const tables = tablesIn(warehouse);
  if (tables.length === 0) return [node(t('No tables yet'), 'info')];
  return [...new Set(tables.map((folder) => path.dirname(folder)))].map((database) => {
    const own = tables.filter((folder) => path.dirname(folder) === database);
    return node(databaseOf(own[0] ?? ''), 'database', {
      ...EXPANDED,
      // Catalogs in folders of one warehouse may each have a database of this name.
      description: path.relative(warehouse, path.dirname(database)).replace(/^\.\..*/, ''),
      children: () => own.map((folder) => tableNode({ folder })),
    });
  });
}

function tableNode(address: TableAddress): TableNode {
  return node(address.branch ?? nameOfTable(address.folder), address.branch ? 'git-branch' : 'table', {
    ...opening(address),
    description: formatOf(address.folder) === 'iceberg' ? 'Iceberg' : undefined,
    contextValue: 'table',
    children: () => partNodes(openTable(address)),
  });
}

function partNodes(table: Table): TableNode[] {
  const { folder, branch, schema, snapshots, refs, problems } = table;
  const group = (label: string, icon: string, count: number, children: () => TableNode[]) =>
    count > 0 ? [node(label, icon, { description: describeCount(count), children })] : [];
  const refGroup = (kind: Ref['kind'], label: string, icon: string) => {
    const own = refs.filter((ref) => ref.kind === kind);
    return group(label, icon, own.length, () => own.map((ref) => refNode(ref, icon, table)));
  };
  const columns = (schema?.fields ?? []).map(({ name, typeText }) => {
    const isPartition = schema?.partitionKeys.includes(name);
    const description = isPartition ? `${typeText} · ${t('partition')}` : typeText;
    return node(name, schema?.primaryKeys.includes(name) ? 'key' : 'symbol-field', { description });
  });
  const latest = () => [
    ...snapshots
      .slice(-SNAPSHOTS_LISTED)
      .reverse()
      .map((snapshot) => snapshotNode(snapshot, table)),
    ...(snapshots.length > SNAPSHOTS_LISTED
      ? [node(t('All snapshots…'), 'ellipsis', opening({ folder, branch }))]
      : []),
  ];
  return [
    ...problems.map(({ message }) => node(message, 'error', { tooltip: message })),
    ...group(t('Columns'), 'list-flat', columns.length, () => columns),
    ...group(t('Snapshots'), 'history', snapshots.length, latest),
    ...refGroup('tag', t('Tags'), 'tag'),
    ...refGroup('branch', t('Branches'), 'git-branch'),
    ...refGroup('consumer', t('Consumers'), 'eye'),
  ];
}

function snapshotNode({ id, kind, timeMillis }: Snapshot, { folder, branch }: Table): TableNode {
  const description = `${kind} · ${describeTime(timeMillis)}`;
  return node(id, 'git-commit', {
    ...opening({ folder, branch, snapshotId: id }),
    description,
    contextValue: 'snapshot',
  });
}

function refNode({ kind, name, snapshotId }: Ref, icon: string, { folder, branch }: Table): TableNode {
  if (kind === 'consumer') return node(name, icon, { description: t('next reads snapshot {0}', snapshotId ?? '?') });
  if (snapshotId === undefined) return kind === 'branch' ? tableNode({ folder, branch: name }) : node(name, icon);
  const target = { folder, branch, snapshotId, tag: kind === 'tag' ? name : undefined };
  return node(name, icon, { ...opening(target), description: t('snapshot {0}', snapshotId), contextValue: 'snapshot' });
}
