import { t } from '@vscode/l10n';
import { stringify } from 'lossless-json';
import { statSync } from 'node:fs';
import path from 'node:path';
import colours from 'picocolors';
import type { Changes, DataFile, Snapshot, Table } from '../tables/model';
import { openTable, snapshotNamed } from '../tables/open';
import type { Problem } from '../tables/problems';
import { differenceOf } from '../tables/views/difference';
import { describeCommit, describeFileCount } from '../tables/views/effects';
import { describeTime } from '../tables/views/jsonSheet';
import { type Decoded, type Sheet, sheet, sheetOfEntries } from '../tables/views/sheet';
import { print } from './reporter';
import { printable, TablePrinter } from './tablePrinter';
import { type ToolOptions, withTerminal } from './terminal';

const SNAPSHOTS_PRINTED = 20;

export interface InspectOptions extends ToolOptions {
  snapshot?: string;
  since?: string;
  branch?: string;
  key?: string[];
}

/** A report that is not whole is still printed, and exits with 1. */
export function inspect(target: string, options: InspectOptions): Promise<number> {
  return withTerminal(options, async ({ progress }) => {
    const { json, text, problems, notes } = await reportOn(path.resolve(target), options);
    await print(options.json ? `${stringify({ ...json, problems, notes })}\n` : text());
    for (const note of notes) progress.note(colours.dim(printable(note)));
    for (const { message } of problems) progress.note(colours.red(printable(message)));
    if (problems.length > 0) progress.note(t('What is shown is not whole.'));
    return problems.length > 0 ? 1 : 0;
  });
}

interface Report {
  json: object;
  text: () => string;
  problems: Problem[];
  notes: string[];
}

async function reportOn(target: string, { snapshot: name, since, branch, key }: InspectOptions): Promise<Report> {
  if (statSync(target, { throwIfNoEntry: false })?.isFile()) {
    return ofDecoded(await (await import('../tables/views/decodeFile')).decodeFile(target));
  }
  const table = openTable({ folder: target, branch });
  const snapshot = name === undefined ? table.current : snapshotNamed(table, name);
  if (key) {
    const { keyVersions } = await import('../tables/views/keyVersions');
    return ofDecoded(await keyVersions(table, snapshot ?? snapshotNamed(table, '1'), key));
  }
  const contents = snapshot ? table.contentsOf(snapshot) : { files: [], added: [], removed: [], problems: [] };
  const difference =
    snapshot && since !== undefined ? differenceOf(table, snapshotNamed(table, since), snapshot) : undefined;
  const { added, removed, problems } = difference ?? contents;
  const json = {
    format: table.format,
    snapshot: snapshot?.id ?? null,
    snapshots: table.snapshots.map(({ id, kind, timeMillis, totalRecords }) => ({
      id,
      kind,
      timeMillis,
      totalRecords,
    })),
    refs: table.refs.map(({ kind, name, snapshotId }) => ({ kind, name, snapshot: snapshotId })),
    files: contents.files.map(fileAsJson),
    added: added.map(fileAsJson),
    removed: removed.map(fileAsJson),
    schemaChanges: difference?.schemaChanges,
  };
  const text = () => {
    const told = difference
      ? [t('Since snapshot {0}', since ?? ''), ...difference.schemaChanges].join('; ')
      : snapshot && describeCommit(snapshot, contents);
    return describeTable(table, snapshot) + (told ? describeFiles(told, contents.files, difference ?? contents) : '');
  };
  return { json, text, problems: [...table.problems, ...problems], notes: table.notes };
}

const fileAsJson = ({ name, partition, bucket, level, rows, bytes, content }: DataFile) => ({
  name,
  partition,
  bucket,
  level,
  rows,
  bytes,
  content,
});

function ofDecoded({ title, purpose, writer, columns, rows, notes, problems }: Decoded): Report {
  const text = () =>
    `${heading(title)}${purpose}\n${writer ? colours.dim(`${t('See {0}', writer)}\n`) : ''}${drawn({ columns, rows })}`;
  return { json: { title, purpose, writer, columns, rows }, text, notes, problems };
}

function describeTable({ format, folder, schema, snapshots, refs }: Table, chosen?: Snapshot): string {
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
    heading(`${path.basename(folder)} (${format})`),
    drawn(
      sheet(['column', 'type', ''], schema?.fields.map(({ name, typeText }) => [name, typeText, role(name)]) ?? []),
    ),
    heading(t('Snapshots: {0} of {1}', shown.length, snapshots.length)),
    drawn(sheet(['', '#id', 'kind', 'time', '#records', '#delta', '#schema', ''], shown.map(rowOf))),
  ].join('');
}

function describeFiles(told: string, live: DataFile[], { added, removed }: Changes): string {
  const isNew = new Set(added.map(({ identity }) => identity));
  const order = (file: DataFile) =>
    [file.partition, String(file.bucket).padStart(9), String(file.level).padStart(3)].join('\n');
  const entries = [
    ...live.map((file) => ({ file, action: isNew.has(file.identity) ? t('new') : '' })),
    ...removed.map((file) => ({ file, action: t('removed') })),
  ].sort((a, b) => Number(order(a.file) > order(b.file)) - Number(order(a.file) < order(b.file)));
  return `${heading(told)}${drawn(sheetOfEntries(entries, false))}${t('Live: {0}', describeFileCount(live.length))}\n`;
}

const heading = (text: string) => `\n${colours.bold(printable(text))}\n`;

function drawn({ columns, rows }: Sheet): string {
  const printer = new TablePrinter(columns, false);
  return rows.length > 0 ? printer.add(rows.map((cells) => ['+I', ...cells])) + printer.end() : '';
}
