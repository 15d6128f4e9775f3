import { t } from '@vscode/l10n';
import { parquetMetadataAsync, parquetReadObjects, parquetSchema, type SchemaTree } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { FileHandle } from 'node:fs/promises';
import type { DataType } from '../dataTypes';
import { Unreadable } from '../problems';
import { arrayOf, asItIs, decimal, mapOf, type Reading, rowOf, temporal } from './readings';
import type { Rows } from './rowFile';

const PLAIN: Partial<Record<string, DataType>> = {
  BOOLEAN: { root: 'BOOLEAN' },
  INT32: { root: 'INT' },
  INT64: { root: 'BIGINT' },
  FLOAT: { root: 'FLOAT' },
  DOUBLE: { root: 'DOUBLE' },
  UTF8: { root: 'STRING' },
  STRING: { root: 'STRING' },
  DATE: { root: 'DATE' },
};

const JULIAN_DAY_OF_1970 = 2_440_588;
const NANOS_PER_DAY = 86_400_000_000_000n;

type Stored = Partial<Record<string, unknown>>;

export async function parquetRows(handle: FileHandle, wanted: number): Promise<Rows> {
  const { size: byteLength } = await handle.stat();
  // Slices are fetched ahead and may never be awaited, so one that fails is empty, and fails where it is used.
  const slice = async (start: number, end = byteLength) => {
    const bytes = new Uint8Array(start >= 0 ? Math.max(0, Math.min(end, byteLength) - start) : 0);
    if (!(await handle.read(bytes, 0, bytes.length, start).catch(() => false))) return new ArrayBuffer(0);
    return bytes.buffer;
  };
  const file = { byteLength, slice };
  if (Buffer.from(await slice(byteLength - 4)).toString() !== 'PAR1')
    throw new Unreadable(t('It is cut off, or is still being written.'));
  const metadata = await parquetMetadataAsync(file);
  const row = groupReading(parquetSchema(metadata));
  // Left to itself, hyparquet rounds decimals and timestamps, and makes strings of a map's keys.
  for (const element of metadata.schema) {
    if (!/^(UTF8|LIST)$/.test(element.converted_type ?? ''))
      Object.assign(element, { converted_type: undefined, logical_type: undefined });
  }
  // It also loses the day of an INT96 before 1970, for which Paimon writes a negative time of day.
  for (const each of [
    ...metadata.schema,
    ...metadata.row_groups.flatMap(({ columns }) => columns.map(({ meta_data }) => meta_data)),
  ]) {
    if (each?.type === 'INT96') Object.assign(each, { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 });
  }
  const rowEnd = Math.min(wanted, Number(metadata.num_rows));
  const stored = await parquetReadObjects({ file, metadata, compressors, rowEnd, utf8: false });
  return { fields: row.type.fields, rows: stored.map(row.convert), hasMore: metadata.num_rows > wanted };
}

function groupReading({ children }: SchemaTree) {
  const fields = children.map((child) => ({ name: child.element.name, ...readingOf(child) }));
  return rowOf(fields, (group) => fields.map(({ name }) => (group as Stored)[name]));
}

function readingOf(node: SchemaTree): Reading {
  const { type = '', converted_type: converted = '', logical_type: logical, precision, scale } = node.element;
  const [repeated] = node.children;
  const [first, second] = repeated?.children ?? [];
  if (converted === 'LIST' && first) return arrayOf(readingOf(first));
  if (converted.startsWith('MAP') && repeated && first && second) {
    const pairsOf = (map: unknown) =>
      (((map as Stored)[repeated.element.name] ?? []) as Stored[]).map((pair) => [
        pair[first.element.name],
        pair[second.element.name],
      ]);
    return mapOf(readingOf(first), readingOf(second), pairsOf);
  }
  if (repeated) return groupReading(node);
  if (converted === 'DECIMAL') return decimal(precision, scale);
  if (type === 'INT96') return { ...temporal('TIMESTAMP', 'NANOS'), convert: nanosOfInt96 };
  if (logical?.type === 'TIMESTAMP')
    return temporal(logical.isAdjustedToUTC ? 'TIMESTAMP_LTZ' : 'TIMESTAMP', logical.unit);
  if (logical?.type === 'TIME') return temporal('TIME', logical.unit);
  const [, root, unit = ''] = /^(TIME|TIMESTAMP)_(\w+)$/.exec(converted) ?? [];
  return root
    ? temporal(root as 'TIME' | 'TIMESTAMP', unit)
    : asItIs(PLAIN[converted] ?? PLAIN[type] ?? { root: 'BYTES' });
}

function nanosOfInt96(stored: unknown): bigint {
  const bytes = Buffer.from(stored as Uint8Array);
  return BigInt(bytes.readInt32LE(8) - JULIAN_DAY_OF_1970) * NANOS_PER_DAY + bytes.readBigInt64LE();
}
