import * as vscode from 'vscode';
import { placesForIfNotExists } from '../../server/sql/ifNotExists';
import { splitStatements } from '../../server/sql/split';
import { opening } from '../../server/sql/tokens';
import type { Context } from '../context';

/** Each run of the file makes these anew. */
const OF_SESSION = /^CREATE (CATALOG|TEMPORARY) /;

/** Mends the statement that failed, and the others that a second run would fail on. */
export async function addIfNotExists(_: Context, uri: vscode.Uri, failedLine?: number): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  const statements = splitStatements(document.getText()).filter(
    ({ line, text }) => line === failedLine || !OF_SESSION.test(opening(text)),
  );
  const edit = new vscode.WorkspaceEdit();
  for (const offset of placesForIfNotExists(statements))
    edit.insert(uri, document.positionAt(offset), ' IF NOT EXISTS');
  await vscode.workspace.applyEdit(edit);
  if (uri.scheme !== 'vscode-notebook-cell') await vscode.window.showTextDocument(document);
}
