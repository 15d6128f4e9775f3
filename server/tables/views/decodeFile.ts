import { t } from '@vscode/l10n';
import path from 'node:path';
import { openTable, tableAround } from '../open';
import { problemWith } from '../problems';
import { icebergFiles } from './icebergFiles';
import { paimonFiles } from './paimonFiles';
import type { Decoded } from './sheet';

/** Any file of a table. One that cannot be read still says what it is for. */
export async function decodeFile(file: string): Promise<Decoded> {
  const table = openTable(tableAround(file), Infinity);
  const relative = `/${path.relative(table.folder, file).replaceAll(path.sep, '/')}`;
  const kinds = { paimon: paimonFiles, iceberg: icebergFiles }[table.format]();
  const kind = path.basename(file).startsWith('.') ? undefined : kinds.find(({ pattern }) => pattern.test(relative));
  const empty = { title: path.basename(file), columns: [], rows: [], notes: [], problems: [] };
  if (!kind)
    return {
      ...empty,
      purpose: t(
        'This is no part of the table that Lakelab knows. It may be a checksum, or belong to a commit in progress.',
      ),
    };
  const about = { ...empty, purpose: kind.purpose, writer: `org.apache.${table.format}.${kind.writer}` };
  try {
    return { ...about, ...(await kind.read(file, table)) };
  } catch (error) {
    return { ...about, problems: [problemWith(file, error)] };
  }
}
