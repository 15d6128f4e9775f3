import type { DataType } from '../dataTypes';
import { bigIntOf, type Datum } from '../datum';
import { AVRO_TYPES } from '../formats/avroRows';
import type { Field } from '../model';

type TypeJson = string | { type: string; element?: TypeJson; key?: TypeJson; value?: TypeJson; fields?: FieldJson[] };

export interface FieldJson {
  id: bigint;
  name: string;
  type: TypeJson;
  required?: boolean;
}

const PLAIN: Partial<Record<string, DataType>> = {
  ...AVRO_TYPES,
  time: { root: 'TIME', precision: 3 },
  timestamp: { root: 'TIMESTAMP', precision: 6 },
  timestamptz: { root: 'TIMESTAMP_LTZ', precision: 6 },
  uuid: { root: 'BYTES' },
  binary: { root: 'BYTES' },
};

export function fieldOf({ id, name, type, required }: FieldJson): Field {
  return { id: Number(id), name, type: typeOf(type), typeText: textOf(type) + (required ? ' required' : '') };
}

/** With those inside structs, which have statistics of their own. */
export function withInnerFields(fields: Field[], prefix = ''): Field[] {
  return fields.flatMap((field) => {
    const name = prefix + field.name;
    return field.type.root === 'ROW' ? withInnerFields(field.type.fields as Field[], `${name}.`) : { ...field, name };
  });
}

/** A lower or upper bound. One that was written before its column was widened has four bytes. */
export function boundOf(bytes: Buffer, type: DataType): Datum {
  const whole = () => (bytes.length === 4 ? BigInt(bytes.readInt32LE()) : bytes.readBigInt64LE());
  switch (type.root) {
    case 'BOOLEAN':
      return bytes[0] !== 0;
    case 'INT':
    case 'DATE':
      return Number(whole());
    case 'BIGINT':
      return whole();
    case 'FLOAT':
    case 'DOUBLE':
      return bytes.length === 4 ? bytes.readFloatLE() : bytes.readDoubleLE();
    case 'TIME':
      return Number(whole() / 1000n);
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return whole() * 1000n;
    case 'DECIMAL':
      return bigIntOf(bytes);
    case 'STRING':
      return bytes.toString();
    default:
      return bytes;
  }
}

function textOf(json: TypeJson = ''): string {
  if (typeof json === 'string') return json;
  const { element, key, value, fields = [] } = json;
  const inner = [element, key, value].flatMap((each) => (each ? textOf(each) : []));
  return `${json.type}<${[...inner, ...fields.map(({ name, type }) => `${name}: ${textOf(type)}`)].join(', ')}>`;
}

function typeOf(json: TypeJson = ''): DataType {
  if (typeof json === 'string') {
    const [, name = '', precision, scale] = /^(\w*)(?:\((\d+), *(\d+)\))?/.exec(json) ?? [];
    if (name === 'decimal') return { root: 'DECIMAL', precision: Number(precision), scale: Number(scale) };
    return PLAIN[name] ?? { root: 'OTHER', name };
  }
  if (json.type === 'list') return { root: 'ARRAY', element: typeOf(json.element) };
  if (json.type === 'map') return { root: 'MAP', key: typeOf(json.key), value: typeOf(json.value) };
  return { root: 'ROW', fields: (json.fields ?? []).map(fieldOf) };
}
