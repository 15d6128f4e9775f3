import { t } from '@vscode/l10n';
import { LakelabError } from '../../common/errors';
import type { Cell } from '../../engine/protocol';
import { compareData } from '../datum';
import { fileFinder } from '../disk';
import { readRows } from '../formats/rowFile';
import type { DataFile, Schema, Snapshot, Table } from '../model';
import { keyFields } from '../paimon/schema';
import { problemWith } from '../problems';
import { bucketName } from './lsm';
import { deletionVectors } from './paimonFiles';
import { cellOf, type Decoded, sheet } from './sheet';

interface Version {
  file: DataFile;
  sequence: bigint;
  kind: string;
  isMasked: boolean;
  /** By column id. */
  cells: Map<number, Cell>;
}

/** `key` has the values of the primary key, as text. */
export async function keyVersions(table: Table, snapshot: Snapshot, key: string[]): Promise<Decoded> {
  const schema = table.format === 'paimon' ? table.schemaOf(snapshot.schemaId ?? '') : undefined;
  if (key.length !== schema?.primaryKeys.length) throw wrongKey(schema);
  const wanted = new Map(schema.primaryKeys.map((name, at) => [name, key[at]]));
  const { files, index, problems } = table.contentsOf(snapshot);
  const masks = index ? deletionVectors(table, index, problems) : undefined;
  const find = fileFinder(table.folder);
  const versions: Version[] = [];
  for (const file of files.filter((each) => mayHold(each, wanted, schema))) {
    try {
      const { fields, rows } = await readRows(find(file.name));
      const at = (name: string) => fields.findIndex((field) => field.name === name);
      const keyColumns = [...wanted].map(([name, text]) => ({ column: at(name), text }));
      for (const [position, row] of rows.entries()) {
        const cellAt = (column: number) => (fields[column] ? cellOf(row[column] ?? null, fields[column]) : null);
        if (!keyColumns.every(({ column, text }) => cellAt(column) === text)) continue;
        versions.push({
          file,
          sequence: row[at('_SEQUENCE_NUMBER')] as bigint,
          kind: cellAt(at('_VALUE_KIND')) ?? '',
          isMasked: masks?.get(file.name)?.some(([first, last]) => first <= position && position <= last) ?? false,
          cells: new Map(
            table.schemaOf(file.details().schemaId ?? '')?.fields.map(({ id, name }) => [id, cellAt(at(name))]),
          ),
        });
      }
    } catch (error) {
      problems.push(problemWith(find(file.name), error));
    }
  }
  versions.sort((a, b) => Number(b.sequence - a.sequence));
  const doubt =
    problems.length > 0 ? t('Some files cannot be read, so no version is marked as the winner.') : doubtOf(schema);
  const rows = versions.map((version) => {
    const { file, sequence, kind, cells } = version;
    return [
      doubt ? '' : verdictOn(version, versions),
      sequence,
      kind,
      ...schema.fields.map(({ id }) => cells.get(id)),
      file.level,
      file.name,
    ];
  });
  return {
    title: t('Key {0} at snapshot {1}', key.join(', '), snapshot.id),
    purpose: t(
      'Every version of this key in the live files. The default merge engine keeps the one with the highest sequence number.',
    ),
    writer: 'org.apache.paimon.mergetree.compact.DeduplicateMergeFunction',
    ...sheet(
      ['verdict', '#sequence', 'kind', ...schema.fields.map(({ name }) => ({ name, type: '' })), '#level', 'file'],
      rows,
    ),
    notes: [versions.length > 0 ? doubt : t('No live file has this key.')].filter((note) => note !== undefined),
    problems,
  };
}

/** Sequence numbers count within one bucket. */
function verdictOn(version: Version, newestFirst: Version[]): string {
  if (version.isMasked) return t('deleted by a vector');
  const winner = newestFirst.find(({ file, isMasked }) => !isMasked && bucketName(file) === bucketName(version.file));
  if (version !== winner) return t('superseded');
  return version.kind.startsWith('-') ? t('wins, and deletes the key') : t('wins');
}

function doubtOf({ options }: Schema): string | undefined {
  const usual = { 'merge-engine': 'deduplicate', 'sequence.field': '', 'ignore-delete': 'false' };
  const unusual = Object.entries(usual).find(([key, value]) => (options[key] ?? value).toLowerCase() !== value);
  return (
    unusual &&
    t("This table sets '{0}', so it merges by other rules, and no version is marked as the winner.", unusual[0])
  );
}

/** By its partition, and by the range of the first key column where text gives that value exactly. */
function mayHold(file: DataFile, wanted: Map<string, string | undefined>, schema: Schema): boolean {
  const inPartition = schema.partitionKeys.every(
    (name) => !wanted.has(name) || `/${file.partition}/`.includes(`/${name}=${wanted.get(name)}/`),
  );
  const [{ keys }, [first]] = [file.details(), keyFields(schema)];
  const text = wanted.get(first?.name ?? '') ?? '';
  const value =
    first?.type.root === 'STRING' ? text : /INT$/.test(first?.type.root ?? '') && /^-?\d+$/.test(text) && BigInt(text);
  if (value === false || !keys) return inPartition;
  return inPartition && compareData(keys.min[0] ?? null, value) <= 0 && compareData(value, keys.max[0] ?? null) <= 0;
}

function wrongKey(schema?: Schema): LakelabError {
  const message = schema?.primaryKeys.length
    ? t('Give one value for each column of the primary key: {0}.', schema.primaryKeys.join(', '))
    : t('Only a Paimon table with a primary key has versions of a key.');
  return new LakelabError('bad-key', message, { blame: 'input' });
}
