// The many classes of row in Paimon and Flink, read from their fields.

import { BinaryRow, readBinaryArray, readBinaryMap, WrongType } from '../../tables/binaryRow';
import type { DataType } from '../../tables/dataTypes';
import type { Datum } from '../../tables/datum';
import { simpleName } from '../jdwp/signatures';
import { asNumber, asObject, type Fields, follow, type JavaObject, type Value } from '../jdwp/values';
import { contentsOf } from './collections';
import { readVector } from './columnVectors';
import { sectionBytes } from './memory';
import { binaryStringText, timestampNanos, unscaledValue } from './scalars';

export interface Cell {
  datum: Datum;
  type: DataType;
}

export interface Row {
  /** Such as `+I`. */
  kind?: string;
  arity: number;
  /** Rejects with WrongType if the field is not of that type, or if it takes a type to read it and none is given. */
  cell(index: number, type?: DataType): Promise<Cell>;
}

const UNTYPED: DataType = { root: 'OTHER', name: '?' };
const NULL_CELL: Cell = { datum: null, type: UNTYPED };
const NESTED_ELEMENTS_READ = 1000;

/** The types that a Java value of each class can have. It has the first, for all that we can tell. */
const ROOTS: Record<string, DataType['root'][]> = {
  Boolean: ['BOOLEAN'],
  Byte: ['TINYINT'],
  Short: ['SMALLINT'],
  Integer: ['INT', 'DATE', 'TIME'],
  Long: ['BIGINT'],
  Float: ['FLOAT'],
  Double: ['DOUBLE'],
  BinaryString: ['STRING'],
  'byte[]': ['BYTES'],
  Decimal: ['DECIMAL'],
  Timestamp: ['TIMESTAMP', 'TIMESTAMP_LTZ'],
};

/** Flink's classes end in Data, and are otherwise named as Paimon's. */
const commonName = (className: string) => simpleName(className).replace(/Data$/, '');

export async function kindText(kind: Value | undefined): Promise<string | undefined> {
  return (await follow(kind, 'shortString'))?.text();
}

async function binary(fields: Fields): Promise<Row | undefined> {
  const [bytes, arity] = [await sectionBytes(fields), asNumber(fields.arity)];
  if (!bytes?.length) return undefined;
  const row = new BinaryRow(bytes, arity);
  const cell = (index: number, type?: DataType) =>
    type && row.couldHold(index, type)
      ? Promise.resolve().then(() => ({ datum: row.field(index, type), type }))
      : Promise.reject(new WrongType());
  return { kind: row.kind, arity, cell };
}

async function generic({ fields, kind }: Fields): Promise<Row> {
  const values = (await asObject(fields)?.elements()) ?? [];
  return { kind: await kindText(kind), arity: values.length, cell: (at, type) => cellOf(values[at], type) };
}

async function joined({ row1, row2, rowKind }: Fields): Promise<Row | undefined> {
  const [left, right, kind] = await Promise.all([rowOf(row1), rowOf(row2), kindText(rowKind)]);
  if (!left || !right) return undefined;
  const cell: Row['cell'] = (at, type) => (at < left.arity ? left.cell(at, type) : right.cell(at - left.arity, type));
  return { kind, arity: left.arity + right.arity, cell };
}

async function picked(inner: Value | undefined, indexes: number[]): Promise<Row | undefined> {
  const row = await rowOf(inner);
  if (!row) return undefined;
  const cell: Row['cell'] = async (at, type) =>
    (indexes[at] ?? -1) < 0 ? NULL_CELL : row.cell(indexes[at] ?? 0, type);
  return { kind: row.kind, arity: indexes.length, cell };
}

async function columnar({ vectorizedColumnBatch, rowId, rowKind }: Fields): Promise<Row | undefined> {
  const vectors = await (await follow(vectorizedColumnBatch, 'columns'))?.elements();
  const cell: Row['cell'] = async (at, type) => {
    if (!type) throw new WrongType();
    // The vector of a partition column only repeats a field of the partition.
    const { partition, index } = (await (await follow(vectors?.[at], 'this$0'))?.fields()) ?? {};
    const fixed = await rowOf(partition);
    if (fixed) return fixed.cell(asNumber(index), type);
    const datum = await readVector(vectors?.[at], asNumber(rowId), type);
    return datum === undefined ? { datum: '', type: { root: 'OTHER', name: type.root } } : { datum, type };
  };
  return vectors && { kind: await kindText(rowKind), arity: vectors.length, cell };
}

const run = (first: number, count: number) => Array.from({ length: count }, (_, at) => first + at);

const READINGS: Record<string, (fields: Fields) => Promise<Row | undefined>> = {
  BinaryRow: binary,
  NestedRow: binary,
  GenericRow: generic,
  BoxedWrapperRow: generic,
  JoinedRow: joined,
  ColumnarRow: columnar,
  FlinkRow: ({ row }) => rowOf(row),
  FlinkRowWrapper: ({ row }) => rowOf(row),
  BlobDescriptorResolvingRow: ({ wrapped }) => rowOf(wrapped),
  PartialRow: ({ row, arity }) => picked(row, run(0, asNumber(arity))),
  ProjectedRow: async ({ row, indexMapping }) =>
    picked(row, (await asObject(indexMapping)?.elements())?.map(asNumber) ?? []),
  OffsetRow: ({ row, offset, arity }) => picked(row, run(asNumber(offset), asNumber(arity))),
};

/** Undefined for any other object, and for a row that points at nothing yet. */
export async function rowOf(value: Value | undefined): Promise<Row | undefined> {
  const object = asObject(value);
  const name = (await object?.type())?.name ?? '';
  const reading = /^org\.apache\.(paimon|flink)\./.test(name) && READINGS[commonName(name)];
  return object && reading ? reading(await object.fields()).catch(unlessWrongType) : undefined;
}

export function unlessWrongType(error: unknown): undefined {
  if (error instanceof WrongType) return undefined;
  throw error;
}

async function cellOf(value: Value | undefined, wanted?: DataType): Promise<Cell> {
  const object = asObject(value);
  if (!object) return value && wanted && 'tag' in value ? { datum: value.value ?? null, type: wanted } : NULL_CELL;
  const name = commonName((await object.type()).name);
  // Flink's generated code reuses mutable boxes.
  const roots = ROOTS[name.replace(/^Int(?=Value$)/, 'Integer').replace(/Value$/, '')];
  if (!roots?.[0]) {
    const datum = wanted && (await nestedDatum(object, name, wanted));
    return wanted && datum ? { datum, type: wanted } : { datum: name, type: { root: 'OTHER', name } };
  }
  if (wanted && !roots.includes(wanted.root)) throw new WrongType();
  const fields = await object.fields();
  const type = wanted ?? ({ root: roots[0], precision: 9, scale: asNumber(fields.scale) } as DataType);
  return { datum: await scalarDatum(object, name, fields), type };
}

async function scalarDatum(object: JavaObject, name: string, fields: Fields): Promise<Datum> {
  if (name === 'byte[]') return object.bytes();
  if (name === 'Decimal') return unscaledValue(fields);
  if (name === 'Timestamp') return timestampNanos(fields);
  if (name === 'BinaryString') return (await binaryStringText(fields)) ?? '…';
  const primitive = fields.value;
  return primitive && 'tag' in primitive ? (primitive.value ?? null) : null;
}

async function nestedDatum(object: JavaObject, name: string, type: DataType): Promise<Datum[] | undefined> {
  const datumOf = async (value: Value | undefined, of: DataType) => {
    const cell = await cellOf(value, of);
    if (cell.type !== of && cell.datum !== null) throw new WrongType();
    return cell.datum;
  };
  if (type.root === 'OTHER') return undefined;
  if (type.root === 'ROW') {
    const row = await rowOf(object);
    return row && Promise.all(type.fields.map(async (field, at) => (await row.cell(at, field.type)).datum));
  }
  if (type.root !== 'ARRAY' && type.root !== 'MAP') throw new WrongType();
  const fields = await object.fields();
  const bytes = name.startsWith('Binary') && (await sectionBytes(fields));
  if (bytes)
    return type.root === 'ARRAY' ? readBinaryArray(bytes, type.element) : readBinaryMap(bytes, type.key, type.value);
  const inner = asObject(fields.array ?? fields.map);
  const contents = inner && (await contentsOf(inner));
  if (!contents || contents.size > NESTED_ELEMENTS_READ) return undefined;
  return Promise.all(
    (await contents.page(0, contents.size)).map(({ key, value }) =>
      type.root === 'ARRAY'
        ? datumOf(value, type.element)
        : Promise.all([datumOf(key, type.key), datumOf(value, type.value)]),
    ),
  );
}
