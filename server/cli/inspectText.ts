import { t } from '@vscode/l10n';
import type { Changes, DataFile, Snapshot, Table } from '../tables/model';
import { nameOfTable } from '../tables/names';
import { describeFileCount } from '../tables/views/effects';
import { describeSizes } from '../tables/views/fileSizes';
import { describeTime } from '../tables/views/jsonSheet';
import { columnsForPeople, type Decoded, type Sheet, sheet, sheetOfEntries } from '../tables/views/sheet';
import { colours } from './colours';
import { printable } from './printable';
import { TablePrinter } from './tablePrinter';

const SNAPSHOTS_PRINTED = 20;

export function describeDecoded({ title, purpose, writer, columns, rows }: Decoded): string {
  return `${heading(title)}${purpose}\n${writer ? colours.dim(`${t('See {0}', writer)}\n`) : ''}${drawn({ columns, rows })}`;
}

export function describeTable({ format, folder, schema, snapshots, refs }: Table, chosen?: Snapshot): string {
  const end = Math.max(SNAPSHOTS_PRINTED, snapshots.findIndex((each) => each === chosen) + 1);
  const shown = snapshots.slice(end - SNAPSHOTS_PRINTED, end);
  const role = (name: string) =>
    [schema?.primaryKeys.includes(name) && t('key'), schema?.partitionKeys.includes(name) && t('partition')]
      .filter(Boolean)
      .join(', ');
  const refsTo = (id: string) =>
    refs
      .filter(({ snapshotId }) => snapshotId === id)
      .map(({ kind, name }) => `${kind} ${name}`)
      .join(', ');
  const rowOf = ({ id, kind, timeMillis, totalRecords, deltaRecords, schemaId }: Snapshot) => [
    id === chosen?.id ? '>' : '',
    id,
    kind,
    describeTime(timeMillis),
    totalRecords,
    deltaRecords,
    schemaId,
    refsTo(id),
  ];
  return [
    heading(`${nameOfTable(folder)} (${format})`),
    drawn(
      sheet(['column', 'type', ''], schema?.fields.map(({ name, typeText }) => [name, typeText, role(name)]) ?? []),
    ),
    heading(t('Snapshots: {0} of {1}', shown.length, snapshots.length)),
    drawn(sheet(['', '#id', 'kind', 'time', '#records', '#delta', '#schema', ''], shown.map(rowOf))),
  ].join('');
}

export function describeFiles(told: string, live: DataFile[], { added, removed }: Changes): string {
  const isNew = new Set(added.map(({ identity }) => identity));
  const order = (file: DataFile) =>
    [file.partition, String(file.bucket).padStart(9), String(file.level).padStart(3)].join('\n');
  const entries = [
    ...live.map((file) => ({ file, action: isNew.has(file.identity) ? t('new') : '' })),
    ...removed.map((file) => ({ file, action: t('removed') })),
  ].sort((a, b) => Number(order(a.file) > order(b.file)) - Number(order(a.file) < order(b.file)));
  return `${heading(told)}${drawn(sheetOfEntries(entries, false))}${t('Live: {0}', describeFileCount(live.length))}\n${describeSizes(live)}\n`;
}

const heading = (text: string) => `\n${colours.bold(printable(text))}\n`;

function drawn({ columns, rows }: Sheet): string {
  const printer = new TablePrinter(columnsForPeople(columns), false);
  return rows.length > 0 ? printer.add(rows.map((cells) => ['+I', ...cells])) + printer.end() : '';
}
