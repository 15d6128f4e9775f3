// What SQL calls a table that is known only by its folder.

import path from 'node:path';
import { quotedName } from '../sql/tokens';

/** Trino ends the folder of each Iceberg table with one. */
const UUID_SUFFIX = /(?<=.)-[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/;

export const databaseOf = (folder: string): string => path.basename(path.dirname(folder)).replace(/\.db$/, '');

export const nameOfTable = (folder: string): string => path.basename(folder).replace(UUID_SUFFIX, '');

export function tableName({ folder, branch }: { folder: string; branch?: string }): string {
  return [databaseOf(folder), nameOfTable(folder) + (branch ? `$branch_${branch}` : '')].map(quotedName).join('.');
}
