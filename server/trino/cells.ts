import type { Cell } from '../engine/protocol';

/** As Trino's client protocol describes a type. */
export interface Signature {
  rawType: string;
  arguments: { value: Signature | { typeSignature: Signature } | number }[];
}

/** As Flink would print it, so that the two engines' results can be compared. Numbers arrive as their text. */
export function cellOf(value: unknown, type?: Signature): Cell {
  if (value === null) return null;
  const inner = (item: unknown, index: number) => cellOf(item, argumentOf(type, index)) ?? 'NULL';
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'string')
    return type?.rawType === 'varbinary' ? `x'${Buffer.from(value, 'base64').toString('hex')}'` : value;
  if (!Array.isArray(value)) {
    const entries = Object.entries(value as object).map(([key, item]) => `${inner(key, 0)}=${inner(item, 1)}`);
    return `{${entries.join(', ')}}`;
  }
  if (type?.rawType === 'row') return `(${value.map(inner).join(', ')})`;
  return `[${value.map((item) => inner(item, 0)).join(', ')}]`;
}

function argumentOf(type: Signature | undefined, index: number): Signature | undefined {
  const value = type?.arguments[index]?.value;
  if (typeof value !== 'object') return undefined;
  return 'typeSignature' in value ? value.typeSignature : value;
}
