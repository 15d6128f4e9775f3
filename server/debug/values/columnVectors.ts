// A row that was read from Parquet is an index into one vector a column.

import { WrongType } from '../../tables/binaryRow';
import type { DataType } from '../../tables/dataTypes';
import { bigIntOf, type Datum, NANOS_PER_MILLI } from '../../tables/datum';
import { asNumber, asObject, type Fields, follow, JavaObject, type Primitive, type Value } from '../jdwp/values';
import { asBigInt } from './scalars';

type Stored = Primitive | Buffer;

const TAGS: Partial<Record<DataType['root'], string>> = {
  BOOLEAN: 'Z',
  TINYINT: 'B',
  SMALLINT: 'S',
  INT: 'I',
  DATE: 'I',
  TIME: 'I',
  BIGINT: 'J',
  FLOAT: 'F',
  DOUBLE: 'D',
};

const elementAt = async (array: Value | undefined, index: number) => (await asObject(array)?.elements(index, 1))?.[0];

/** Undefined for a kind of vector that we do not know, such as that of a nested type. */
export async function readVector(vector: Value | undefined, row: number, type: DataType): Promise<Datum | undefined> {
  const fields = (await asObject(vector)?.fields()) ?? {};
  const wrapped = asObject(fields.vector);
  if (wrapped && !wrapped.isArray) return readVector(wrapped, row, type);
  if (asNumber(fields.isAllNull) || (!asNumber(fields.noNulls) && asNumber(await elementAt(fields.isNull, row)))) {
    return null;
  }
  if (fields.milliseconds && !fields.dictionary) {
    const [millis, nanos] = await Promise.all(
      [fields.milliseconds, fields.nanoOfMilliseconds].map((each) => elementAt(each, row)),
    );
    if (type.root === 'TIMESTAMP' || type.root === 'TIMESTAMP_LTZ')
      return asBigInt(millis) * NANOS_PER_MILLI + asBigInt(nanos);
    throw new WrongType();
  }
  const stored = await (fields.dictionary ? fromDictionary(fields, row) : fromArrays(fields, row));
  return stored && asType(stored, type);
}

async function fromArrays({ vector, buffer, start, length }: Fields, row: number): Promise<Stored | undefined> {
  if (!buffer) return (await elementAt(vector, row)) as Primitive | undefined;
  return asObject(buffer)?.bytes(asNumber(await elementAt(start, row)), asNumber(await elementAt(length, row)));
}

async function fromDictionary({ dictionary, dictionaryIds }: Fields, row: number): Promise<Stored | undefined> {
  const id = asNumber(await elementAt(await follow(dictionaryIds, 'vector'), row));
  const parquet = Object.entries((await (await follow(dictionary, 'dictionary'))?.fields()) ?? {});
  const entry = await elementAt(parquet.find(([name]) => name.endsWith('DictionaryContent'))?.[1], id);
  if (!(entry instanceof JavaObject)) return entry ?? undefined;
  const { value, offset, length } = await entry.fields();
  const buffer = (await asObject(value)?.fields()) ?? {};
  return asObject(buffer.hb)?.bytes(asNumber(buffer.offset) + asNumber(offset), asNumber(length));
}

function asType(stored: Stored, type: DataType): Datum | undefined {
  if (Buffer.isBuffer(stored)) {
    if (type.root === 'STRING') return stored.toString();
    if (type.root === 'BYTES') return stored;
    if (type.root === 'DECIMAL') return bigIntOf(stored);
  } else {
    if (type.root === 'DECIMAL') return asBigInt(stored);
    if (TAGS[type.root] === stored.tag) return stored.value;
    if (type.root === 'TIMESTAMP' || type.root === 'TIMESTAMP_LTZ') {
      return asBigInt(stored) * (type.precision <= 3 ? NANOS_PER_MILLI : 1000n);
    }
  }
  if (type.root === 'TIMESTAMP' || type.root === 'TIMESTAMP_LTZ') return undefined;
  throw new WrongType();
}
