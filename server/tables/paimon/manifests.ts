// Paimon's manifests and their lists. Fields are found by name, so those that later releases add do no harm.

import { t } from '@vscode/l10n';
import { BinaryRow } from '../binaryRow';
import type { DataField } from '../dataTypes';
import { type Datum, formatDatum } from '../datum';
import { readCached } from '../disk';
import { readAvro } from '../formats/avro';
import type { Entry, FileDetails, Schema } from '../model';
import { cutOff, Unreadable } from '../problems';
import { keyFields, partitionFields } from './schema';

export interface Statistics {
  _MIN_VALUES: Buffer;
  _MAX_VALUES: Buffer;
  _NULL_COUNTS: (bigint | null)[] | null;
}

export interface ListRecord {
  _FILE_NAME: string;
  _FILE_SIZE: bigint;
  _NUM_ADDED_FILES: bigint;
  _NUM_DELETED_FILES: bigint;
  _PARTITION_STATS: Statistics;
  _SCHEMA_ID: bigint;
}

interface Placed {
  _KIND: number;
  _PARTITION: Buffer;
  _BUCKET: number;
}

interface FileRecord {
  _FILE_NAME: string;
  _FILE_SIZE: bigint;
  _ROW_COUNT: bigint;
  _MIN_KEY: Buffer;
  _MAX_KEY: Buffer;
  _VALUE_STATS: Statistics;
  _VALUE_STATS_COLS?: string[] | null;
  _WRITE_COLS?: string[] | null;
  _MIN_SEQUENCE_NUMBER: bigint;
  _MAX_SEQUENCE_NUMBER: bigint;
  _SCHEMA_ID: bigint;
  _LEVEL: number;
  _EXTRA_FILES: string[];
  _EMBEDDED_FILE_INDEX?: Buffer | null;
  _EXTERNAL_PATH?: string | null;
}

export interface IndexRecord extends Placed {
  _INDEX_TYPE: string;
  _FILE_NAME: string;
  _FILE_SIZE: bigint;
  _ROW_COUNT: bigint;
  /** Each has a data file, and the offset and the length of its vector. */
  _DELETIONS_VECTORS_RANGES?: ({ f0: string; f1: number; f2: number } | null)[] | null;
}

export type SchemaOf = (id: string) => Schema | undefined;

/** Avro cannot tell a file that ends after a block from a whole one. The size that was recorded for it can. */
export function readRecords<T>(file: string, recordedSize?: bigint | null): T[] {
  const { size, records } = readCached(file, (bytes) => ({ size: bytes.length, records: readAvro<T>(bytes).records }));
  if (recordedSize && size < recordedSize) throw cutOff();
  return records;
}

const entriesOfRecords = new WeakMap<object, Entry[]>();

export function readEntries(file: string, schemaOf: SchemaOf, recordedSize?: bigint): Entry[] {
  const records = readRecords<Placed & { _FILE: FileRecord }>(file, recordedSize);
  const entries = entriesOfRecords.get(records) ?? records.map((record) => entryOf(record, record._FILE, schemaOf));
  entriesOfRecords.set(records, entries);
  return entries;
}

function entryOf({ _KIND, _PARTITION, _BUCKET: bucket }: Placed, stored: FileRecord, schemaOf: SchemaOf): Entry {
  const schema = schemaOf(String(stored._SCHEMA_ID));
  if (!schema) throw new Unreadable(t('It needs schema-{0}, which cannot be read.', String(stored._SCHEMA_ID)));
  const { _FILE_NAME: name, _LEVEL: level, _ROW_COUNT: rows, _FILE_SIZE: bytes } = stored;
  const partition = partitionText(_PARTITION, schema);
  const extras = [stored._EXTRA_FILES, stored._EMBEDDED_FILE_INDEX?.toString('base64'), stored._EXTERNAL_PATH];
  // A compaction may move a file to another level under the same name.
  const identity = [partition, bucket, level, name, ...extras].join('\n');
  const content = name.startsWith('changelog-') ? 'changelog' : 'data';
  const details = () => detailsOf(stored, schema);
  return {
    action: _KIND === 0 ? 'ADD' : 'DELETE',
    file: { identity, name, content, partition, bucket, level, rows, bytes, details },
  };
}

export function partitionText(bytes: Buffer, schema: Schema): string {
  const fields = partitionFields(schema);
  const values = valuesOf(bytes, fields);
  return fields.map(({ name, type }, index) => `${name}=${formatDatum(values[index] ?? null, type)}`).join('/');
}

function detailsOf(stored: FileRecord, schema: Schema): FileDetails {
  const fields = keyFields(schema);
  const covered = (stored._VALUE_STATS_COLS ?? stored._WRITE_COLS)?.map(
    (name) => schema.fields.find((field) => field.name === name) ?? { name, type: { root: 'BIGINT' as const } },
  );
  return {
    schemaId: schema.id,
    keys:
      fields.length > 0
        ? { fields, min: valuesOf(stored._MIN_KEY, fields), max: valuesOf(stored._MAX_KEY, fields) }
        : undefined,
    sequences: [stored._MIN_SEQUENCE_NUMBER, stored._MAX_SEQUENCE_NUMBER],
    statistics: statisticsOf(stored._VALUE_STATS, covered ?? schema.fields),
  };
}

export function statisticsOf(stored: Statistics, fields: DataField[]): FileDetails['statistics'] {
  const [mins, maxes] = [valuesOf(stored._MIN_VALUES, fields), valuesOf(stored._MAX_VALUES, fields)];
  return fields.slice(0, mins.length).map((field, at) => ({
    field,
    min: mins[at] ?? null,
    max: maxes[at] ?? null,
    nulls: stored._NULL_COUNTS?.[at] ?? null,
  }));
}

function valuesOf(bytes: Buffer, fields: DataField[]): Datum[] {
  if (fields.length === 0) return [];
  const row = BinaryRow.fromSerialized(bytes);
  return fields.slice(0, row.arity).map(({ type }, index) => row.field(index, type));
}
