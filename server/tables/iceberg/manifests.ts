import { type DataField } from '../dataTypes';
import { type Datum, formatDatum } from '../datum';
import { readCached } from '../disk';
import { type AvroSchema, readAvro } from '../formats/avro';
import { recordReading } from '../formats/avroRows';
import { parseJson } from '../formats/json';
import type { Entry, Field, FileDetails } from '../model';
import { cutOff } from '../problems';
import { boundOf, type FieldJson, fieldOf, withInnerFields } from './schema';

export interface ListRecord {
  manifest_path: string;
  manifest_length?: bigint;
  added_snapshot_id?: bigint | null;
  content?: number;
}

type ById<T> = { key: number; value: T }[] | null;

interface EntryRecord {
  status: number;
  snapshot_id: bigint | null;
  data_file: {
    content?: number;
    file_path: string;
    partition: unknown;
    record_count: bigint;
    file_size_in_bytes: bigint;
    content_offset?: bigint | null;
    null_value_counts?: ById<bigint>;
    lower_bounds?: ById<Buffer>;
    upper_bounds?: ById<Buffer>;
  };
}

export interface IcebergEntry extends Entry {
  /** Absent if it is that of its manifest. */
  snapshotId?: string;
}

const ACTIONS = ['EXISTING', 'ADD', 'DELETE'] as const;
const CONTENTS = ['data', 'position-deletes', 'equality-deletes'];
const HOUR_MS = 3_600_000;

/** Metadata holds whole URIs, which a move makes wrong. Names stay right. */
export const nameOf = (uri: string): string => uri.slice(uri.search(/[^/\\]*$/));

export function readList(file: string): ListRecord[] {
  return readCached(file, (bytes) => readAvro<ListRecord>(bytes).records);
}

/** A manifest carries the schema and the partitioning that it was written with. */
export function readEntries(file: string, recordedSize?: bigint): IcebergEntry[] {
  const { size, entries } = readCached(file, (bytes) => {
    const { schema, metadata, records } = readAvro<EntryRecord>(bytes);
    const { fields } = parseJson(metadata.schema ?? Buffer.of()) as { fields: FieldJson[] };
    const spec = parseJson(metadata['partition-spec'] ?? Buffer.of()) as { name: string; transform: string }[];
    const partition = recordReading(typeOfField(typeOfField(schema, 'data_file'), 'partition'));
    const columns = withInnerFields(fields.map(fieldOf));
    const textOf = (stored: unknown) =>
      partition
        .convert(stored)
        .map((value, at) => `${spec[at]?.name}=${partText(value, partition.type.fields[at], spec[at]?.transform)}`);
    return {
      size: bytes.length,
      entries: records.map((record) => entryOf(record, textOf(record.data_file.partition).join('/'), columns)),
    };
  });
  if (recordedSize && size < recordedSize) throw cutOff();
  return entries;
}

const typeOfField = ({ fields }: AvroSchema, wanted: string) =>
  fields?.find(({ name }) => name === wanted)?.type as AvroSchema;

function entryOf(
  { status, snapshot_id, data_file: stored }: EntryRecord,
  partition: string,
  columns: Field[],
): IcebergEntry {
  return {
    action: ACTIONS[status] ?? 'EXISTING',
    snapshotId: snapshot_id?.toString(),
    file: {
      identity: `${stored.file_path}\n${stored.content_offset ?? ''}`,
      name: nameOf(stored.file_path),
      content: CONTENTS[stored.content ?? 0] ?? 'data',
      partition,
      bucket: null,
      level: null,
      rows: stored.record_count,
      bytes: stored.file_size_in_bytes,
      details: () => ({ statistics: statisticsOf(stored, columns) }),
    },
  };
}

function statisticsOf(stored: EntryRecord['data_file'], columns: Field[]): FileDetails['statistics'] {
  const mapOf = <T>(pairs?: ById<T>) => new Map(pairs?.map(({ key, value }) => [key, value]));
  const [lower, upper, nulls] = [
    mapOf(stored.lower_bounds),
    mapOf(stored.upper_bounds),
    mapOf(stored.null_value_counts),
  ];
  return columns
    .filter(({ id }) => lower.has(id) || nulls.has(id))
    .map((field) => {
      const [min = null, max = null] = [lower, upper]
        .map((bounds) => bounds.get(field.id))
        .map((bytes) => bytes && boundOf(bytes, field.type));
      return { field, min, max, nulls: nulls.get(field.id) ?? null };
    });
}

/** Time transforms count from 1970. */
function partText(value: Datum, field?: DataField, transform = ''): string {
  const count = Number(value);
  const times: Partial<Record<string, [millis: number, length: number]>> = {
    year: [Date.UTC(1970 + count), 4],
    month: [Date.UTC(1970, count), 7],
    day: [count * 24 * HOUR_MS, 10],
    hour: [count * HOUR_MS, 13],
  };
  const time = value !== null && times[transform];
  return time
    ? new Date(time[0]).toISOString().slice(0, time[1]).replace('T', '-')
    : formatDatum(value, field?.type ?? { root: 'STRING' });
}
