import type { DataType } from '../dataTypes';
import { parseJson } from '../formats/json';
import type { Field, Schema } from '../model';

type TypeJson = string | { type: string; element?: TypeJson; key?: TypeJson; value?: TypeJson; fields?: FieldJson[] };

interface FieldJson {
  id: bigint;
  name: string;
  type: TypeJson;
}

type SchemaJson = Omit<Schema, 'id' | 'fields'> & { id: bigint; fields: FieldJson[] };

export function parseSchema(bytes: Buffer): Schema {
  const { id, fields, partitionKeys, primaryKeys, options } = parseJson(bytes) as SchemaJson;
  return {
    id: String(id),
    fields: fields.map(fieldOf),
    partitionKeys: [...partitionKeys],
    primaryKeys: [...primaryKeys],
    options: { ...options },
  };
}

export function partitionFields({ fields, partitionKeys }: Schema): Field[] {
  return partitionKeys.flatMap((key) => fields.filter(({ name }) => name === key));
}

/** A file lies in one partition, so its keys go without those columns. */
export function keyFields({ fields, partitionKeys, primaryKeys }: Schema): Field[] {
  return primaryKeys.flatMap((key) => fields.filter(({ name }) => name === key && !partitionKeys.includes(key)));
}

function fieldOf({ id, name, type }: FieldJson): Field {
  return { id: Number(id), name, type: typeOf(type), typeText: textOf(type) };
}

function textOf(json: TypeJson = ''): string {
  if (typeof json === 'string') return json;
  const { element, key, value, fields = [] } = json;
  const parts = [
    ...[element, key, value].flatMap((each) => (each ? textOf(each) : [])),
    ...fields.map((field) => `${field.name} ${textOf(field.type)}`),
  ];
  return json.type.replace(/^\w+/, (root) => `${root}<${parts.join(', ')}>`);
}

function typeOf(json: TypeJson = ''): DataType {
  const { type: text, element, key, value, fields = [] } = typeof json === 'string' ? { type: json } : json;
  const [, root = '', first, second] = /^(\w*)(?:\((\d+)(?:, *(\d+))?\))?/.exec(text) ?? [];
  switch (root) {
    case 'BOOLEAN':
    case 'TINYINT':
    case 'SMALLINT':
    case 'INT':
    case 'BIGINT':
    case 'FLOAT':
    case 'DOUBLE':
    case 'DATE':
      return { root };
    case 'STRING':
    case 'CHAR':
    case 'VARCHAR':
      return { root: 'STRING' };
    case 'BYTES':
    case 'BINARY':
    case 'VARBINARY':
      return { root: 'BYTES' };
    case 'DECIMAL':
      return { root, precision: Number(first ?? 10), scale: Number(second ?? 0) };
    case 'TIME':
      return { root, precision: Number(first ?? 0) };
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return { root: text.includes('LOCAL') ? 'TIMESTAMP_LTZ' : root, precision: Number(first ?? 6) };
    case 'ARRAY':
      return { root, element: typeOf(element) };
    case 'MULTISET':
      return { root: 'MAP', key: typeOf(element), value: { root: 'INT' } };
    case 'MAP':
      return { root, key: typeOf(key), value: typeOf(value) };
    case 'ROW':
      return { root, fields: fields.map(fieldOf) };
    default:
      return { root: 'OTHER', name: root };
  }
}
