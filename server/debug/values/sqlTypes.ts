// Paimon's DataType and Flink's LogicalType objects, as ours. Their classes have the same names.

import type { DataField, DataType } from '../../tables/dataTypes';
import { simpleName } from '../jdwp/signatures';
import { asNumber, asObject, type Value } from '../jdwp/values';
import { valuesIn } from './collections';

const PLAIN: Record<string, DataType> = {
  Boolean: { root: 'BOOLEAN' },
  TinyInt: { root: 'TINYINT' },
  SmallInt: { root: 'SMALLINT' },
  Int: { root: 'INT' },
  BigInt: { root: 'BIGINT' },
  Float: { root: 'FLOAT' },
  Double: { root: 'DOUBLE' },
  Date: { root: 'DATE' },
  Char: { root: 'STRING' },
  VarChar: { root: 'STRING' },
  Binary: { root: 'BYTES' },
  VarBinary: { root: 'BYTES' },
};

/** Of a list of DataField or RowField. */
export async function readDataFields(list: Value | undefined): Promise<DataField[]> {
  const read = async (field: Value) => {
    const { name, type } = (await asObject(field)?.fields()) ?? {};
    return { name: (await asObject(name)?.text()) ?? '', type: await readDataType(type) };
  };
  return Promise.all((await valuesIn(list)).map(read));
}

async function readDataType(value: Value | undefined): Promise<DataType> {
  const object = asObject(value);
  const name = simpleName((await object?.type())?.name ?? '').replace(/Type$/, '');
  if (!object || PLAIN[name]) return PLAIN[name] ?? { root: 'OTHER', name };
  const fields = await object.fields();
  const precision = asNumber(fields.precision);
  switch (name) {
    case 'Decimal':
      return { root: 'DECIMAL', precision, scale: asNumber(fields.scale) };
    case 'Time':
      return { root: 'TIME', precision };
    case 'Timestamp':
      return { root: 'TIMESTAMP', precision };
    case 'LocalZonedTimestamp':
      return { root: 'TIMESTAMP_LTZ', precision };
    case 'Array':
      return { root: 'ARRAY', element: await readDataType(fields.elementType) };
    case 'Multiset':
      return { root: 'MAP', key: await readDataType(fields.elementType), value: { root: 'INT' } };
    case 'Map':
      return { root: 'MAP', key: await readDataType(fields.keyType), value: await readDataType(fields.valueType) };
    case 'Row':
      return { root: 'ROW', fields: await readDataFields(fields.fields) };
    default:
      return { root: 'OTHER', name: name.toUpperCase() };
  }
}
