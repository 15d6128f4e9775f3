// SQL for a table that is known only by its folder.

import path from 'node:path';
import { fileUri } from '../engine/warehouse';
import type { Table } from './model';

type Located = Pick<Table, 'format' | 'folder' | 'branch'>;

const quotedName = (name: string) => `\`${name.replaceAll('`', '``')}\``;
const quotedText = (text: string) => `'${text.replaceAll("'", "''")}'`;

export const databaseOf = (folder: string): string => path.basename(path.dirname(folder)).replace(/\.db$/, '');

export function tableName({ folder, branch }: Omit<Located, 'format'>): string {
  return [databaseOf(folder), path.basename(folder) + (branch ? `$branch_${branch}` : '')].map(quotedName).join('.');
}

/** `at` is a snapshot's id, or the name of a tag. */
export function queryOf(table: Located, at?: { id: string; tag?: string }): string {
  const warehouse = quotedText(fileUri(path.dirname(path.dirname(table.folder))));
  const type = table.format === 'paimon' ? "'type' = 'paimon'" : "'type' = 'iceberg', 'catalog-type' = 'hadoop'";
  const [key, value] =
    table.format === 'iceberg'
      ? ['snapshot-id', at?.id]
      : at?.tag
        ? ['scan.tag-name', at.tag]
        : ['scan.snapshot-id', at?.id];
  const hint = value === undefined ? '' : ` /*+ OPTIONS('${key}' = ${quotedText(value)}) */`;
  return `CREATE CATALOG lake WITH (${type}, 'warehouse' = ${warehouse});\nSELECT * FROM lake.${tableName(table)}${hint} LIMIT 1000;\n`;
}
