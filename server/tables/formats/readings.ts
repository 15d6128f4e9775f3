// The pieces from which Avro's and Parquet's readings are made.

import type { DataType } from '../dataTypes';
import { bigIntOf, type Datum } from '../datum';

/** A stored type, and how to turn what its library gives into a Datum. It is never given a null. */
export interface Reading {
  type: DataType;
  convert(value: unknown): Datum;
}

export interface NamedReading extends Reading {
  name: string;
}

const DIGITS: Partial<Record<string, number>> = { MILLIS: 3, MICROS: 6, NANOS: 9 };

export function read(reading: Reading, value: unknown): Datum {
  return value === null || value === undefined ? null : reading.convert(value);
}

export const asItIs = (type: DataType): Reading => ({ type, convert: (value) => value as Datum });

export const decimal = (precision = 38, scale = 0): Reading => ({
  type: { root: 'DECIMAL', precision, scale },
  convert: (value) => (value instanceof Uint8Array ? bigIntOf(value) : BigInt(value as number | bigint)),
});

/** `unit` is MILLIS, MICROS or NANOS. */
export function temporal(root: 'TIME' | 'TIMESTAMP' | 'TIMESTAMP_LTZ', unit: string): Reading {
  const precision = DIGITS[unit.toUpperCase()] ?? 9;
  const nanos = (value: unknown) => BigInt(value as number | bigint) * 10n ** BigInt(9 - precision);
  return root === 'TIME'
    ? { type: { root, precision: 3 }, convert: (value) => Number(nanos(value) / 1_000_000n) }
    : { type: { root, precision }, convert: nanos };
}

export const arrayOf = (element: Reading): Reading => ({
  type: { root: 'ARRAY', element: element.type },
  convert: (values) => Array.from(values as unknown[], (value) => read(element, value)),
});

/** `pairsOf` gives each key with its value. */
export const mapOf = (key: Reading, value: Reading, pairsOf: (stored: unknown) => unknown[][]): Reading => ({
  type: { root: 'MAP', key: key.type, value: value.type },
  convert: (stored) => pairsOf(stored).map((pair) => [read(key, pair[0]), read(value, pair[1])]),
});

/** `valuesOf` gives the fields in their order. */
export function rowOf(fields: NamedReading[], valuesOf: (stored: unknown) => unknown[]) {
  const convert = (stored: unknown) => {
    const values = valuesOf(stored);
    return fields.map((field, index) => read(field, values[index]));
  };
  return { type: { root: 'ROW' as const, fields: fields.map(({ name, type }) => ({ name, type })) }, convert };
}
