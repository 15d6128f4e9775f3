import { t } from '@vscode/l10n';
import { open } from 'node:fs/promises';
import path from 'node:path';
import type { DataField } from '../dataTypes';
import type { Datum } from '../datum';
import { readBytes } from '../disk';
import { Unreadable } from '../problems';
import { AVRO_MAGIC } from './avro';
import { avroRows } from './avroRows';
import { parquetRows } from './parquetRows';

/** The rows of a data or changelog file, as they are stored. */
export interface Rows {
  fields: DataField[];
  rows: Datum[][];
  /** More rows follow those that were wanted. */
  hasMore: boolean;
}

export async function readRows(file: string, wanted = Infinity): Promise<Rows> {
  const handle = await open(file);
  try {
    const { buffer } = await handle.read(Buffer.alloc(4), 0, 4, 0);
    if (buffer.toString() === AVRO_MAGIC) return avroRows(readBytes(file), wanted);
    if (buffer.toString() === 'PAR1') return await parquetRows(handle, wanted);
  } finally {
    await handle.close();
  }
  const format = path.extname(file).slice(1).toUpperCase();
  if (/^(PARQUET|AVRO)$/.test(format)) throw new Error(t('It does not start as {0} does.', format));
  throw new Unreadable(
    t('Lakelab decodes the rows of Parquet and Avro files, and not of {0}. Query the table instead.', format),
  );
}
