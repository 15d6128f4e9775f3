import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { describeRowCount } from '../../server/common/wording';
import { type Sheet, sheetOf, toCsv, toJson, toTabbed } from '../../server/results/export';
import type { Result, View } from '../../server/results/result';
import type { CellRange } from '../webview/results/messages';

const STATUS_MS = 4000;

export function cellsIn({ columns, rows }: Sheet, { top, left, bottom, right }: CellRange): Sheet {
  return {
    columns: columns.slice(left, right + 1),
    rows: rows.slice(top, bottom + 1).map((cells) => cells.slice(left, right + 1)),
  };
}

/** Without a range, all that the view shows, under its header. One cell is copied as it is. */
export async function copyRows(result: Result, view: View, range?: CellRange): Promise<void> {
  const sheet = range ? cellsIn(sheetOf(result, view), range) : sheetOf(result, view);
  const isOneCell = range && sheet.rows.length === 1 && sheet.columns.length === 1;
  const text = result.text ?? (isOneCell ? (sheet.rows[0]?.[0] ?? 'NULL') : toTabbed(sheet, !range));
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(t('Copied {0}', describeRowCount(sheet.rows.length)), STATUS_MS);
}

export async function exportRows(result: Result, view: View, format: 'csv' | 'json', script: vscode.Uri) {
  const sheet = sheetOf(result, view);
  const notice = result.partNotice(view);
  const detail = t('To get every row, use "lakelab run --json", or INSERT them into a filesystem table.');
  if (notice && !(await vscode.window.showWarningMessage(notice, { modal: true, detail }, t('Export These')))) return;
  const beside = vscode.Uri.joinPath(script, '..', `${path.posix.parse(script.path).name}.${format}`);
  const target = await vscode.window.showSaveDialog({
    defaultUri: script.scheme === 'file' ? beside : undefined,
    filters: { [format.toUpperCase()]: [format] },
  });
  if (!target) return;
  await vscode.workspace.fs.writeFile(target, Buffer.from(format === 'csv' ? toCsv(sheet) : toJson(sheet)));
  const message = t('Exported {0} to {1}', describeRowCount(sheet.rows.length), path.basename(target.fsPath));
  vscode.window.setStatusBarMessage(message, STATUS_MS);
}
