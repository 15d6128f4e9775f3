import { javaDouble, javaFloat } from '../java/numbers';
import type { DataField, DataType } from './dataTypes';

/**
 * A value of a DataType. A DECIMAL is its unscaled value, a DATE days, a TIME milliseconds, a TIMESTAMP nanoseconds,
 * a MAP a list of pairs, and a ROW a list of its fields.
 */
export type Datum = null | boolean | number | bigint | string | Uint8Array | Datum[];

export const NANOS_PER_MILLI = 1_000_000n;
const NANOS_PER_SECOND = 1_000_000_000n;
const MILLIS_PER_DAY = 86_400_000;

/** As Flink prints it, but that `quote` may set strings apart. */
export function formatDatum(datum: Datum, type: DataType, quote = (text: string) => text): string {
  if (datum === null) return 'NULL';
  const parts = datum as Datum[];
  switch (type.root) {
    case 'STRING':
      return quote(datum as string);
    case 'BYTES':
      return `x'${Buffer.from(datum as Uint8Array).toString('hex')}'`;
    case 'FLOAT':
      return javaFloat(datum as number);
    case 'DOUBLE':
      return javaDouble(datum as number);
    case 'DECIMAL':
      return formatDecimal(datum as bigint, type.scale);
    case 'DATE':
      return isoText(Number(datum) * MILLIS_PER_DAY).replace(/ .*/, '');
    case 'TIME':
      return formatTimestamp(BigInt(datum as number) * NANOS_PER_MILLI, type.precision).replace(/.* /, '');
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return formatTimestamp(datum as bigint, type.precision) + (type.root === 'TIMESTAMP' ? '' : 'Z');
    case 'ARRAY':
      return `[${parts.map((element) => formatDatum(element, type.element, quote)).join(', ')}]`;
    case 'MAP': {
      const entry = ([key = null, value = null]: Datum[]) =>
        `${formatDatum(key, type.key, quote)}=${formatDatum(value, type.value, quote)}`;
      return `{${(datum as Datum[][]).map(entry).join(', ')}}`;
    }
    case 'ROW':
      return `(${type.fields.map((field, index) => formatDatum(parts[index] ?? null, field.type, quote)).join(', ')})`;
    case 'OTHER':
      return `<${type.name}>`;
    default:
      return String(datum);
  }
}

export function formatData(values: Datum[], fields: DataField[]): string {
  return fields.map(({ type }, index) => formatDatum(values[index] ?? null, type)).join(', ');
}

/** Of two values of one type, as Paimon sorts keys: nulls first, and strings by their UTF-8. */
export function compareData(a: Datum, b: Datum): number {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  if (Array.isArray(a) && Array.isArray(b))
    return a.reduce<number>((order, each, at) => order || compareData(each, b[at] ?? null), 0);
  if (typeof a === 'string' || a instanceof Uint8Array)
    return Buffer.compare(Buffer.from(a), Buffer.from(b as typeof a));
  const [left, right] = [a, b] as [bigint, bigint];
  return Number(left > right) - Number(left < right);
}

export function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale <= 0) return String(unscaled * 10n ** BigInt(-scale));
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** Of a big-endian two's-complement integer. */
export function bigIntOf(bytes: Uint8Array): bigint {
  return BigInt.asIntN(bytes.length * 8, BigInt(`0x0${Buffer.from(bytes).toString('hex')}`));
}

function formatTimestamp(nanos: bigint, precision: number): string {
  const fraction = ((nanos % NANOS_PER_SECOND) + NANOS_PER_SECOND) % NANOS_PER_SECOND;
  const whole = isoText(Number((nanos - fraction) / NANOS_PER_MILLI));
  return precision > 0 ? `${whole}.${String(fraction).padStart(9, '0').slice(0, precision)}` : whole;
}

function isoText(millis: number): string {
  const date = new Date(millis);
  return Number.isNaN(date.getTime()) ? String(millis) : date.toISOString().slice(0, -5).replace('T', ' ');
}
