import { t } from '@vscode/l10n';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { IcebergTable, isIcebergTable } from './iceberg/table';
import type { Snapshot, Table } from './model';
import { isPaimonTable, PaimonTable } from './paimon/table';
import { attempt } from './problems';

/** Enough to open it again. */
export interface TableAddress {
  folder: string;
  branch?: string;
}

const DEEPEST_NAMESPACE = 3;
const MOST_FOLDERS = 20_000;

/** Paimon comes first, since it can write Iceberg's metadata beside its own. */
export function formatOf(folder: string): Table['format'] | undefined {
  return attempt([], folder, () => (isPaimonTable(folder) ? 'paimon' : isIcebergTable(folder) ? 'iceberg' : undefined));
}

/** As it is now. With `since`, older snapshots may be left out. */
export function openTable({ folder, branch }: TableAddress, since?: number): Table {
  const format = formatOf(folder);
  if (format === 'iceberg') return new IcebergTable(folder);
  if (!format) throw notATable(folder);
  if (!branch || isPaimonTable(path.join(folder, 'branch', `branch-${branch}`)))
    return new PaimonTable(folder, branch, since);
  throw new LakelabError('no-such-branch', t('This table has no branch "{0}".', branch), { blame: 'input' });
}

/** By its id, or by the name of a tag or of one of Iceberg's branches. */
export function snapshotNamed({ snapshots, refs }: Table, name: string): Snapshot {
  const id = snapshots.some((each) => each.id === name)
    ? name
    : (refs.find((ref) => ref.kind !== 'consumer' && ref.name === name)?.snapshotId ?? name);
  const found = [...snapshots, ...refs.flatMap(({ snapshot }) => snapshot ?? [])].find((each) => each.id === id);
  if (found) return found;
  const range =
    snapshots.length > 0
      ? t('They go from {0} to {1}.', snapshots[0]?.id ?? '', snapshots.at(-1)?.id ?? '')
      : t('It has none.');
  throw new LakelabError(
    'no-such-snapshot',
    `${t('This table has no snapshot {0}, or it has expired.', name)} ${range}`,
    { blame: 'input' },
  );
}

/** The table that a file is part of. */
export function tableAround(file: string): TableAddress {
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (!formatOf(folder)) continue;
    const branch = path.basename(path.dirname(folder)) === 'branch' && /^branch-(.+)/.exec(path.basename(folder))?.[1];
    return branch ? { folder: path.dirname(path.dirname(folder)), branch } : { folder };
  }
  throw new LakelabError('not-a-table', t('{0} is not inside a Paimon or Iceberg table.', file), { blame: 'input' });
}

/** The folders of its tables, in order. */
export function tablesIn(warehouse: string): string[] {
  let budget = MOST_FOLDERS;
  const search = (folder: string, depth: number): string[] => {
    if (budget-- < 0) return [];
    if (formatOf(folder)) return [folder];
    const inside =
      depth > DEEPEST_NAMESPACE ? [] : (attempt([], folder, () => readdirSync(folder, { withFileTypes: true })) ?? []);
    const names = inside.filter((entry) => !entry.isFile() && !entry.name.startsWith('.')).map(({ name }) => name);
    return names.sort().flatMap((name) => search(path.join(folder, name), depth + 1));
  };
  return search(warehouse, 0);
}

function notATable(folder: string): LakelabError {
  const inside = tablesIn(folder).slice(0, 5);
  const advice =
    inside.length > 0
      ? t('These are tables: {0}', inside.join(', '))
      : t('A table has a folder "schema" or "metadata".');
  const message = existsSync(folder)
    ? `${t('{0} is not a Paimon or Iceberg table.', folder)} ${advice}`
    : t('There is no folder {0}. The table may have been dropped.', folder);
  return new LakelabError('not-a-table', message, { blame: 'input' });
}
