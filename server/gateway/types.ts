/** A column's type, as the gateway sends it. */
export interface LogicalType {
  type: string;
  nullable?: boolean;
  length?: number;
  precision?: number;
  scale?: number;
  fractionalPrecision?: number;
  resolution?: string;
  class?: string;
  elementType?: LogicalType;
  keyType?: LogicalType;
  valueType?: LogicalType;
  fields?: { name: string; fieldType: LogicalType; description?: string }[];
}

const UNBOUNDED = 2 ** 31 - 1;
const WITHOUT_BOUND: Partial<Record<string, string>> = { VARCHAR: 'STRING', VARBINARY: 'BYTES' };
const SHORT_NAMES: Partial<Record<string, string>> = {
  INTEGER: 'INT',
  TIME_WITHOUT_TIME_ZONE: 'TIME',
  TIMESTAMP_WITHOUT_TIME_ZONE: 'TIMESTAMP',
  TIMESTAMP_WITH_LOCAL_TIME_ZONE: 'TIMESTAMP_LTZ',
};

/** As Flink's own summary of it, which is what an embedded engine gives. */
export function describeType(type: LogicalType): string {
  return nullableForm(type) + (type.nullable === false ? ' NOT NULL' : '');
}

function nullableForm(logical: LogicalType): string {
  const { type, length, precision, scale, fields, resolution } = logical;
  if (fields) {
    const described = fields.map(
      ({ name, fieldType, description }) =>
        `\`${name.replaceAll('`', '``')}\` ${describeType(fieldType)}${description === undefined ? '' : " '...'"}`,
    );
    return `ROW<${described.join(', ')}>`;
  }
  const inner = [logical.elementType, logical.keyType, logical.valueType].filter((each) => each !== undefined);
  if (inner.length > 0) return `${type}<${inner.map(describeType).join(', ')}>`;
  if (logical.class) return `RAW('${logical.class}', '...')`;
  if (resolution) {
    const units = resolution
      .replaceAll('_', ' ')
      .replace(/^(YEAR|DAY)/, `$1(${String(precision)})`)
      .replace(/SECOND$/, `SECOND(${String(logical.fractionalPrecision)})`);
    return `INTERVAL ${units}`;
  }
  const unbounded = length === UNBOUNDED && WITHOUT_BOUND[type];
  const sizes = [length, precision, scale].filter((size) => size !== undefined);
  return unbounded || `${SHORT_NAMES[type] ?? type}${sizes.length > 0 ? `(${sizes.join(', ')})` : ''}`;
}
