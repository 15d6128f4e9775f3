import './localise';
import { t } from '@vscode/l10n';
import { stringify } from 'lossless-json';
import { statSync } from 'node:fs';
import path from 'node:path';
import type { DataFile } from '../tables/model';
import { openTable, snapshotNamed } from '../tables/open';
import type { Problem } from '../tables/problems';
import { differenceOf } from '../tables/views/difference';
import { describeCommit } from '../tables/views/effects';
import type { Decoded } from '../tables/views/sheet';
import { colours } from './colours';
import { print } from './reporter';
import { printable } from './printable';
import { type ToolOptions, withTerminal } from './terminal';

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
    await print(options.json ? `${stringify({ ...json, problems, notes })}\n` : text(await import('./inspectText')));
    for (const note of notes) progress.note(colours.dim(printable(note)));
    for (const { message } of problems) progress.note(colours.red(printable(message)));
    if (problems.length > 0) progress.note(t('What is shown is not whole.'));
    return problems.length > 0 ? 1 : 0;
  });
}

interface Report {
  json: object;
  /** Measuring text takes a while to load, so JSON does without it. */
  text: (words: typeof import('./inspectText')) => string;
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
  const text: Report['text'] = ({ describeFiles, describeTable }) => {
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

function ofDecoded(decoded: Decoded): Report {
  const { title, purpose, writer, columns, rows, notes, problems } = decoded;
  return {
    json: { title, purpose, writer, columns: columns.map(({ name, type }) => ({ name, type })), rows },
    text: (words) => words.describeDecoded(decoded),
    notes,
    problems,
  };
}
