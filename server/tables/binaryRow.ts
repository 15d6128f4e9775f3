// Paimon's BinaryRow and Flink's BinaryRowData: null bits, a slot of eight bytes a field, then what is longer.

import { type DataType, ROW_KINDS } from './dataTypes';
import { bigIntOf, type Datum, NANOS_PER_MILLI } from './datum';

const SLOT = 8;
const KIND_BITS = 8;
const LONGEST_COMPACT_DECIMAL = 18;
const FINEST_COMPACT_TIMESTAMP = 3;
const NARROW: Partial<Record<DataType['root'], number>> = {
  BOOLEAN: 1,
  TINYINT: 1,
  SMALLINT: 2,
  INT: 4,
  FLOAT: 4,
  DATE: 4,
  TIME: 4,
};

/** The bytes cannot be a value of that type. */
export class WrongType extends Error {}

export class BinaryRow {
  private readonly slotsAt: number;

  constructor(
    private readonly bytes: Buffer,
    readonly arity: number,
  ) {
    this.slotsAt = Math.ceil((arity + KIND_BITS) / 64) * SLOT;
    if (arity < 0 || bytes.length < this.slotsAt + arity * SLOT) throw new WrongType();
  }

  /** As files hold it: after the count of its fields. */
  static fromSerialized(bytes: Buffer): BinaryRow {
    return new BinaryRow(bytes.subarray(4), slice(bytes, 0, 4).readInt32BE());
  }

  get kind(): (typeof ROW_KINDS)[number] | undefined {
    return ROW_KINDS[this.bytes.readUInt8(0)];
  }

  field(index: number, type: DataType): Datum {
    if (index >= this.arity) throw new WrongType();
    if (isBitSet(this.bytes, index + KIND_BITS)) return null;
    return readSlot(this.bytes, this.slotsAt + index * SLOT, type);
  }

  /** A writer leaves the rest of a narrow value's slot at zero, which tells many a wrong type from the right one. */
  couldHold(index: number, type: DataType): boolean {
    const at = this.slotsAt + index * SLOT;
    return this.bytes.subarray(at + (NARROW[type.root] ?? SLOT), at + SLOT).every((byte) => byte === 0);
  }
}

export function readBinaryArray(bytes: Buffer, element: DataType): Datum[] {
  const count = slice(bytes, 0, 4).readInt32LE();
  const nulls = slice(bytes, 4, Math.ceil(count / 32) * 4);
  const [start, width] = [4 + nulls.length, NARROW[element.root] ?? SLOT];
  slice(bytes, start, count * width);
  return Array.from({ length: count }, (_, index) =>
    isBitSet(nulls, index) ? null : readSlot(bytes, start + index * width, element),
  );
}

export function readBinaryMap(bytes: Buffer, key: DataType, value: DataType): Datum[] {
  const keys = slice(bytes, 4, slice(bytes, 0, 4).readInt32LE());
  const values = readBinaryArray(bytes.subarray(4 + keys.length), value);
  return readBinaryArray(keys, key).map((each, index) => [each, values[index] ?? null]);
}

function readSlot(bytes: Buffer, at: number, type: DataType): Datum {
  const pointedAt = (length = bytes.readInt32LE(at)) => slice(bytes, bytes.readInt32LE(at + 4), length);
  switch (type.root) {
    case 'BOOLEAN':
      return bytes[at] !== 0;
    case 'TINYINT':
      return bytes.readInt8(at);
    case 'SMALLINT':
      return bytes.readInt16LE(at);
    case 'INT':
    case 'DATE':
    case 'TIME':
      return bytes.readInt32LE(at);
    case 'BIGINT':
      return bytes.readBigInt64LE(at);
    case 'FLOAT':
      return bytes.readFloatLE(at);
    case 'DOUBLE':
      return bytes.readDoubleLE(at);
    case 'STRING':
    case 'BYTES': {
      const mark = bytes.readUInt8(at + SLOT - 1);
      const found = mark & 0x80 ? slice(bytes.subarray(at, at + SLOT - 1), 0, mark & 0x7f) : pointedAt();
      return type.root === 'STRING' ? found.toString() : found;
    }
    case 'DECIMAL':
      return type.precision <= LONGEST_COMPACT_DECIMAL ? bytes.readBigInt64LE(at) : bigIntOf(pointedAt());
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      if (type.precision <= FINEST_COMPACT_TIMESTAMP) return bytes.readBigInt64LE(at) * NANOS_PER_MILLI;
      return pointedAt(SLOT).readBigInt64LE() * NANOS_PER_MILLI + BigInt(bytes.readInt32LE(at));
    case 'ARRAY':
      return readBinaryArray(pointedAt(), type.element);
    case 'MAP':
      return readBinaryMap(pointedAt(), type.key, type.value);
    case 'ROW': {
      const row = new BinaryRow(pointedAt(), type.fields.length);
      return type.fields.map((field, index) => row.field(index, field.type));
    }
    case 'OTHER':
      return type.name;
  }
}

function slice(bytes: Buffer, start: number, length: number): Buffer {
  if (start < 0 || length < 0 || start + length > bytes.length) throw new WrongType();
  return bytes.subarray(start, start + length);
}

function isBitSet(bytes: Buffer, bit: number): boolean {
  return Boolean(bytes.readUInt8(bit >> 3) & (1 << (bit & 7)));
}
