// SQL for a table that is known only by its folder.

import { t } from '@vscode/l10n';
import path from 'node:path';
import { fileUri } from '../engine/warehouse';
import { quotedText } from '../sql/tokens';
import type { Table } from './model';
import { tableName } from './names';

type Located = Pick<Table, 'format' | 'folder' | 'branch'>;

/** `at` is a snapshot's id, or the name of a tag. `standIn` is a warehouse to use in place of the table's own. */
export function queryOf(table: Located, at?: { id: string; tag?: string }, standIn?: string): string {
  const warehouse = quotedText(fileUri(standIn ?? path.dirname(path.dirname(table.folder))));
  const type = table.format === 'paimon' ? "'type' = 'paimon'" : "'type' = 'iceberg', 'catalog-type' = 'hadoop'";
  const [key, value] =
    table.format === 'iceberg'
      ? ['snapshot-id', at?.id]
      : at?.tag
        ? ['scan.tag-name', at.tag]
        : ['scan.snapshot-id', at?.id];
  const hint = value === undefined ? '' : ` /*+ OPTIONS('${key}' = ${quotedText(value)}) */`;
  const warning = standIn
    ? `-- ${t('This catalog has a copy of the metadata as it is now. Do not write through it.')}\n`
    : '';
  return `${warning}CREATE CATALOG lake WITH (${type}, 'warehouse' = ${warehouse});\nSELECT * FROM lake.${tableName(table)}${hint} LIMIT 1000;\n`;
}
