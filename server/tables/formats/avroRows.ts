import type { DataType } from '../dataTypes';
import { type AvroSchema, readAvro } from './avro';
import { arrayOf, asItIs, decimal, mapOf, type Reading, rowOf, temporal } from './readings';
import type { Rows } from './rowFile';

export const AVRO_TYPES: Partial<Record<string, DataType>> = {
  boolean: { root: 'BOOLEAN' },
  int: { root: 'INT' },
  long: { root: 'BIGINT' },
  float: { root: 'FLOAT' },
  double: { root: 'DOUBLE' },
  string: { root: 'STRING' },
  enum: { root: 'STRING' },
  bytes: { root: 'BYTES' },
  fixed: { root: 'BYTES' },
  date: { root: 'DATE' },
};

const inOrder = (record: unknown): unknown[] => Object.values(record as object);

export function avroRows(bytes: Buffer, wanted: number): Rows {
  const { schema, records } = readAvro(bytes, wanted + 1);
  const row = recordReading(schema);
  return { fields: row.type.fields, rows: records.slice(0, wanted).map(row.convert), hasMore: records.length > wanted };
}

export function recordReading({ fields = [] }: AvroSchema) {
  return rowOf(
    fields.map(({ name = '', type }) => ({ name, ...readingOf(type) })),
    inOrder,
  );
}

function readingOf(written: AvroSchema['type'] = 'null'): Reading {
  if (Array.isArray(written)) return readingOf(written.find((each) => each !== 'null'));
  const schema = typeof written === 'string' ? { type: written } : written;
  const { type, logicalType = '' } = schema;
  if (typeof type !== 'string') return readingOf(type);
  const [, local, kind, unit = ''] = /^(local-)?(time|timestamp)-(\w+)$/.exec(logicalType) ?? [];
  // Paimon writes a timestamp with a zone as the local kind, and Iceberg marks it.
  const hasZone = local !== undefined || ('adjust-to-utc' in schema && schema['adjust-to-utc'] === true);
  if (kind) return temporal(kind === 'time' ? 'TIME' : hasZone ? 'TIMESTAMP_LTZ' : 'TIMESTAMP', unit);
  if (logicalType === 'decimal') return decimal(schema.precision, schema.scale);
  if (type === 'record') return recordReading(schema);
  if (type === 'map')
    return mapOf(asItIs({ root: 'STRING' }), readingOf(schema.values), (map) => Object.entries(map as object));
  if (type !== 'array') return asItIs(AVRO_TYPES[logicalType] ?? AVRO_TYPES[type] ?? { root: 'OTHER', name: type });
  if (logicalType !== 'map') return arrayOf(readingOf(schema.items));
  const [key, value] = (schema.items as AvroSchema).fields ?? [];
  return mapOf(readingOf(key?.type), readingOf(value?.type), (pairs) => (pairs as unknown[]).map(inOrder));
}
