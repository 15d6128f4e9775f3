import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { asLakelabError } from '../../server/common/errors';
import { describeRowCount } from '../../server/common/wording';
import { sheetOf } from '../../server/results/export';
import { PLAIN_VIEW, Result } from '../../server/results/result';
import { fileFinder } from '../../server/tables/disk';
import { nameOfTable } from '../../server/tables/names';
import { openTable, snapshotNamed, type TableAddress, tableAround } from '../../server/tables/open';
import { decodeFile } from '../../server/tables/views/decodeFile';
import { keyVersions } from '../../server/tables/views/keyVersions';
import { columnsForPeople, type Decoded } from '../../server/tables/views/sheet';
import type { Context } from '../context';
import { notifyOf } from '../remedies';
import { pageOf, TOP } from '../results/screen';
import { copyRows, exportRows } from '../results/transfer';
import { loadWebview } from '../views/webviewPage';
import type { FileAction, FileScreen } from '../webview/file/messages';
import { FILE_EDITOR } from '.';

const NAMES_A_FILE =
  /(?:^|\/)((?:data|changelog|manifest|index|stat|snap)-[^/\s,]+|[^/\s]+\.(?:avro|parquet|orc|metadata\.json))$/;

export async function openTableFile(folder: string, nameOrPath: string): Promise<void> {
  const file = path.isAbsolute(nameOrPath) ? nameOrPath : fileFinder(folder)(nameOrPath);
  await vscode.commands.executeCommand('vscode.openWith', vscode.Uri.file(file), FILE_EDITOR);
}

export async function showFile(context: Context, panel: vscode.WebviewPanel, file: string): Promise<void> {
  show(context, panel, tableAround(file), await decodeFile(file));
}

export async function showKey(
  context: Context,
  address: TableAddress,
  key: string[],
  snapshotId?: string,
): Promise<void> {
  const table = openTable(address);
  const decoded = await keyVersions(table, snapshotNamed(table, snapshotId ?? table.current?.id ?? '1'), key);
  show(
    context,
    vscode.window.createWebviewPanel('lakelab.key', decoded.title, vscode.ViewColumn.Active),
    address,
    decoded,
  );
}

/** The rows go into the same grid as a query's. */
function show(context: Context, panel: vscode.WebviewPanel, address: TableAddress, decoded: Decoded): void {
  const { title, purpose, writer, notes, problems, keyOf } = decoded;
  const result = new Result(columnsForPeople(decoded.columns), false);
  result.add(decoded.rows.map((cells) => ['+I', ...cells]));
  let [view, viewport] = [PLAIN_VIEW, TOP];
  const hasLinks = decoded.rows.slice(0, 100).some((cells) => cells.some((cell) => NAMES_A_FILE.test(cell ?? '')));
  const hint = keyOf
    ? t('Double-click a row, or press Enter, for every version of its key.')
    : hasLinks
      ? t("Double-click a file's name, or press Enter, to open it.")
      : '';

  async function act(action: FileAction): Promise<unknown> {
    switch (action.type) {
      case 'scroll':
        return (viewport = action.viewport);
      case 'arrange':
        return (view = action.view);
      case 'copy':
        return copyRows(result, view, action.range);
      case 'export':
        return exportRows(
          result,
          view,
          action.format,
          vscode.Uri.file(path.join(context.documents.workspaceOf(), title)),
        );
      case 'openWriter':
        return vscode.commands.executeCommand('lakelab.openClass', writer);
      case 'openTable':
        return vscode.commands.executeCommand('lakelab.openTable', { target: address });
      case 'openCell': {
        const row = sheetOf(result, view).rows[action.row] ?? [];
        const name = NAMES_A_FILE.exec(row[action.column] ?? '')?.[1];
        if (keyOf) return showKey(context, address, keyOf(row));
        return name
          ? openTableFile(address.folder, name)
          : context.pages.show(t('Value'), row[action.column] ?? 'NULL');
      }
      default:
        return undefined;
    }
  }

  loadWebview(panel.webview, context.extensionUri, 'file');
  panel.webview.onDidReceiveMessage((action: FileAction) => {
    act(action).catch((error: unknown) => notifyOf(asLakelabError(error)));
    const page = decoded.columns.length > 0 ? pageOf(result, view, viewport) : undefined;
    const status = [describeRowCount(page?.total ?? 0), hint].filter(Boolean).join(' · ');
    const table = nameOfTable(address.folder);
    const screen: FileScreen = {
      title,
      table,
      purpose,
      writer,
      notes,
      status,
      page,
      problems: problems.map(({ message }) => message),
    };
    void panel.webview.postMessage(screen);
  });
}
