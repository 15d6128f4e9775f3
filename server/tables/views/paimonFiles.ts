import { t } from '@vscode/l10n';
import path from 'node:path';
import { fileFinder, namesAfter, readBytes } from '../disk';
import { parseJson } from '../formats/json';
import type { Table } from '../model';
import { readDeletionVector, type Run } from '../paimon/deletionVectors';
import {
  type IndexRecord,
  type ListRecord,
  partitionText,
  readEntries,
  readRecords,
  statisticsOf,
} from '../paimon/manifests';
import { keyFields, partitionFields } from '../paimon/schema';
import { attempt, cutOff, type Problem, Unreadable } from '../problems';
import { type FileKind, rowsIn } from './fileKind';
import { sheetOfJson } from './jsonSheet';
import { describeStatistics, sheet, sheetOfEntries } from './sheet';

const RUNS_SHOWN = 1000;

const asJson: FileKind['read'] = (file) => sheetOfJson(parseJson(readBytes(file)));

/** The first whose pattern fits the end of a file's path is its kind. */
export const paimonFiles = (): FileKind[] => [
  {
    pattern: /\/snapshot\/(LATEST|EARLIEST)$/,
    purpose: t(
      'A hint at the newest or oldest snapshot, which saves listing the folder. Paimon checks it before it trusts it.',
    ),
    writer: 'utils.HintFileUtils',
    read: (file) => sheet(['snapshot'], [[readBytes(file).toString()]]),
  },
  {
    pattern: /\/snapshot\/snapshot-\d+$/,
    purpose: t(
      'One commit, and the way in to the table as it was then. The base list has the manifests from before, and the delta list those of this commit.',
    ),
    writer: 'operation.FileStoreCommitImpl',
    read: asJson,
  },
  {
    pattern: /\/schema\/schema-\d+$/,
    purpose: t(
      'One version of the columns, keys and options. A column is known by its id, so old data files stay readable after a change.',
    ),
    writer: 'schema.SchemaManager',
    read: asJson,
  },
  {
    pattern: /\/tag\/tag-[^/]+$/,
    purpose: t('A named copy of a snapshot. Its files are kept after that snapshot has expired.'),
    writer: 'utils.TagManager',
    read: asJson,
  },
  {
    pattern: /\/consumer\/consumer-[^/]+$/,
    purpose: t('How far a streaming reader has come. The snapshots that it has yet to read do not expire.'),
    writer: 'consumer.ConsumerManager',
    read: asJson,
  },
  {
    pattern: /\/changelog\/changelog-\d+$/,
    purpose: t('What is left of an expired snapshot whose changelog is kept for longer.'),
    writer: 'utils.ChangelogManager',
    read: asJson,
  },
  {
    pattern: /\/statistics\/stat-[^/]+$/,
    purpose: t('What ANALYZE has found out about the table, for query planners.'),
    writer: 'stats.StatsFile',
    read: asJson,
  },
  {
    pattern: /\/manifest\/manifest-list-[^/]+$/,
    purpose: t(
      'A list of manifests, each with the range of its partitions, so that a scan can skip those that cannot matter.',
    ),
    writer: 'manifest.ManifestList',
    read: (file, table) =>
      sheet(
        ['manifest', '#added', '#deleted', '#bytes', '#schema', 'partitions'],
        readRecords<ListRecord>(file).map((each) => [
          each._FILE_NAME,
          each._NUM_ADDED_FILES,
          each._NUM_DELETED_FILES,
          each._FILE_SIZE,
          each._SCHEMA_ID,
          describeStatistics(statisticsOf(each._PARTITION_STATS, partitionFields(schemaOf(table)))),
        ]),
      ),
  },
  {
    pattern: /\/manifest\/index-manifest-[^/]+$/,
    purpose: t('The index files of a snapshot: hashes of the keys in each bucket, and deletion vectors.'),
    writer: 'manifest.IndexManifestFile',
    read: (file, table) =>
      sheet(
        ['type', 'partition', '#bucket', '#rows', '#bytes', 'file', 'covers'],
        readRecords<IndexRecord>(file).map((each) => [
          each._INDEX_TYPE,
          partitionText(each._PARTITION, schemaOf(table)),
          each._BUCKET,
          each._ROW_COUNT,
          each._FILE_SIZE,
          each._FILE_NAME,
          each._DELETIONS_VECTORS_RANGES?.map((range) => range?.f0).join(', ') ?? '',
        ]),
      ),
  },
  {
    pattern: /\/manifest\/manifest-[^/]+$/,
    purpose: t(
      'Data files that were added or deleted. Replaying the manifests of a snapshot in order gives its live files. Statistics are bounds, and let a scan skip files.',
    ),
    writer: 'manifest.ManifestFile',
    read: (file, table) => sheetOfEntries(readEntries(file, (id) => table.schemaOf(id))),
  },
  {
    pattern: /\/index-[^/]+$/,
    purpose: t(
      'An index of one bucket: the hashes of its keys, which send a key to the same bucket again, or the positions of deleted rows in its data files.',
    ),
    writer: 'index.IndexFileHandler',
    read: readIndexFile,
  },
  {
    pattern: /\/changelog-[^/]+$/,
    purpose: t('The changes of one commit, for streaming readers. A batch query never reads it.'),
    writer: 'io.KeyValueFileWriterFactory',
    read: rowsIn,
  },
  {
    pattern: /\/bucket-[^/]+\/[^/]+\.index$/,
    purpose: t('A filter over one data file, such as a Bloom filter, which lets a scan skip it.'),
    writer: 'io.DataFileIndexWriter',
    read: () => Promise.reject(new Unreadable(t('Lakelab does not decode such an index.'))),
  },
  {
    pattern: /\/bucket-[^/]+\/[^/]+$/,
    purpose: t(
      'Rows, written once and never changed. With a primary key they are sorted by it, and each has a sequence number and a kind; a read merges the versions of a key.',
    ),
    writer: 'io.KeyValueDataFileWriter',
    read: async (file, table) => {
      const [stored, keys] = [await rowsIn(file), keyFields(schemaOf(table))];
      if (keys.length === 0) return { ...stored, writer: 'org.apache.paimon.io.RowDataFileWriter' };
      const places = schemaOf(table).primaryKeys.map((key) => stored.columns.findIndex(({ name }) => name === key));
      return { ...stored, keyOf: (row) => places.map((at) => row[at] ?? 'NULL') };
    },
  },
];

export function schemaOf({ schema }: Table) {
  if (schema) return schema;
  throw new Unreadable(t("The table's schema cannot be read."));
}

/** The positions of the deleted rows, by data file. */
export function deletionVectors(table: Table, indexManifest: string, problems: Problem[]): Map<string, Run[]> {
  const [file, find] = [path.join(table.folder, 'manifest', path.basename(indexManifest)), fileFinder(table.folder)];
  const records = (attempt(problems, file, () => readRecords<IndexRecord>(file)) ?? []).filter(
    (each) => each._DELETIONS_VECTORS_RANGES,
  );
  return new Map(
    records.flatMap(
      (record) => attempt(problems, find(record._FILE_NAME), () => vectorsIn(find(record._FILE_NAME), record)) ?? [],
    ),
  );
}

function vectorsIn(file: string, { _DELETIONS_VECTORS_RANGES: ranges }: IndexRecord): [string, Run[]][] {
  const bytes = readBytes(file);
  return (ranges ?? []).filter((range) => !!range).map(({ f0, f1 }) => [f0, readDeletionVector(bytes, f1)]);
}

/** Only an index manifest can say what is in it. */
function readIndexFile(file: string, { folder }: Table) {
  for (const name of namesAfter('index-manifest-', path.join(folder, 'manifest'))) {
    const records = attempt([], name, () =>
      readRecords<IndexRecord>(path.join(folder, 'manifest', `index-manifest-${name}`)),
    );
    const record = records?.find(({ _FILE_NAME }) => _FILE_NAME === path.basename(file));
    if (!record) continue;
    const bytes = readBytes(file);
    if (bytes.length < record._FILE_SIZE) throw cutOff();
    if (record._INDEX_TYPE === 'HASH') {
      return sheet(
        ['#hash of a key'],
        Array.from({ length: bytes.length / 4 }, (_, at) => [bytes.readInt32BE(at * 4)]),
      );
    }
    if (!record._DELETIONS_VECTORS_RANGES) throw new Unreadable(t('Lakelab does not decode such an index.'));
    const count = (runs: Run[]) => runs.reduce((sum, [first, last]) => sum + last - first + 1, 0);
    const list = (runs: Run[]) =>
      [
        ...runs.slice(0, RUNS_SHOWN).map((run) => [...new Set(run)].join('-')),
        ...(runs.length > RUNS_SHOWN ? ['…'] : []),
      ].join(', ');
    return sheet(
      ['data file', '#deleted rows', 'positions, from 0'],
      vectorsIn(file, record).map(([data, runs]) => [data, count(runs), list(runs)]),
    );
  }
  throw new Unreadable(t('No index manifest names it. Its commit may be in progress, or may have failed.'));
}
