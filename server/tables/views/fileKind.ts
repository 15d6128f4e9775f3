import { t } from '@vscode/l10n';
import { describeCount } from '../../common/wording';
import { readRows } from '../formats/rowFile';
import type { Table } from '../model';
import { type Decoded, type Sheet, sheetOfRows } from './sheet';

const ROWS_SHOWN = 100_000;

type Content = Sheet & Partial<Decoded>;

export interface FileKind {
  /** For a path with forward slashes. */
  pattern: RegExp;
  purpose: string;
  /** Below the format's package. */
  writer: string;
  read: (file: string, table: Table) => Content | Promise<Content>;
}

export async function rowsIn(file: string): Promise<Content> {
  const stored = await readRows(file, ROWS_SHOWN);
  return {
    ...sheetOfRows(stored),
    notes: stored.hasMore ? [t('Only the first {0} rows are shown.', describeCount(ROWS_SHOWN))] : [],
  };
}
