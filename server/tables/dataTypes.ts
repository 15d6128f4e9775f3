/** A SQL type, as far as reading and printing its values needs it. Paimon, Flink and Iceberg all map onto it. */
export type DataType =
  | { root: 'BOOLEAN' | 'TINYINT' | 'SMALLINT' | 'INT' | 'BIGINT' | 'FLOAT' | 'DOUBLE' | 'DATE' | 'STRING' | 'BYTES' }
  | { root: 'TIME' | 'TIMESTAMP' | 'TIMESTAMP_LTZ'; precision: number }
  | { root: 'DECIMAL'; precision: number; scale: number }
  | { root: 'ARRAY'; element: DataType }
  | { root: 'MAP'; key: DataType; value: DataType }
  | { root: 'ROW'; fields: DataField[] }
  /** One that we cannot read, such as RAW or VARIANT. */
  | { root: 'OTHER'; name: string };

export interface DataField {
  name: string;
  type: DataType;
}

/** By the byte that stands for them in rows and files. */
export const ROW_KINDS = ['+I', '-U', '+U', '-D'] as const;
