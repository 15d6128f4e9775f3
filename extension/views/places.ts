import * as vscode from 'vscode';
import type { Place } from '../../server/common/errors';

/** From a place to the end of its line. A place with no file is in the document that was run. */
export async function locate({ file, line, column }: Place, ran?: vscode.TextDocument) {
  const document = ran && (!file || ran.isUntitled) ? ran : await vscode.workspace.openTextDocument(file ?? '');
  const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(Math.min(line, document.lineCount) - 1);
  const start = range.start.with({ character: column ? column - 1 : firstNonWhitespaceCharacterIndex });
  return { document, range: document.validateRange(new vscode.Range(start, range.end)) };
}

export async function revealPlace(place: Place, ran?: vscode.TextDocument): Promise<void> {
  const { document, range } = await locate(place, ran);
  await vscode.window.showTextDocument(document.uri, { selection: new vscode.Range(range.start, range.start) });
}
