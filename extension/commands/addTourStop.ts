import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import type { Anchor } from '../../server/tours/format';
import type { Context } from '../context';
import { documentOf } from '../debugging/host';

export async function addTourStop({ documents }: Context): Promise<void> {
  const frame = vscode.debug.activeStackItem;
  if (!(frame instanceof vscode.DebugStackFrame) || frame.session.type !== 'lakelab') {
    const message = t('Debug a SQL file, and stop where the tour should. Then add that stop.');
    throw new LakelabError('thread-running', message, { blame: 'input' });
  }
  const anchor = (await frame.session.customRequest('anchor', { frameId: frame.frameId })) as Anchor;
  const { newTour, TOUR_SUFFIX, withStop } = await import('../../server/tours/editing');
  const { parseTour } = await import('../../server/tours/tour');
  const files = await vscode.workspace.findFiles(`**/*${TOUR_SUFFIX}`, '**/node_modules/**', 100);
  const choices = files.map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }));
  const choice = await vscode.window.showQuickPick(
    [...choices, { label: `$(add) ${t('New Tour…')}`, uri: undefined }],
    {
      title: t('Add this stop to which tour?'),
    },
  );
  const name =
    choice && !choice.uri && (await vscode.window.showInputBox({ title: t('Name of the new tour'), validateInput }));
  const uri =
    choice?.uri ??
    (name && vscode.Uri.file(path.join(documents.workspaceOf(frame.session.workspaceFolder?.uri), name + TOUR_SUFFIX)));
  const title =
    uri &&
    (await vscode.window.showInputBox({
      title: t('What happens at this stop?'),
      value: anchor.method.replace(/.*\./, ''),
    }));
  if (!uri || !title) return;

  if (name) {
    const program = String(frame.session.configuration.program);
    const script = /\.java$|\.json$/i.test(program)
      ? ''
      : (await documentOf(program, documents.workspaceOf())).getText();
    const creation = new vscode.WorkspaceEdit();
    creation.createFile(uri, { ignoreIfExists: true, contents: Buffer.from(newTour(name, script)) });
    await vscode.workspace.applyEdit(creation);
  }
  const document = await vscode.workspace.openTextDocument(uri);
  const text = document.getText();
  parseTour(text, uri.fsPath);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, new vscode.Range(0, 0, document.lineCount, 0), withStop(text, { title, text: '', ...anchor }));
  await vscode.workspace.applyEdit(edit);
  await document.save();
  const selection = document.lineAt(document.positionAt(document.getText().lastIndexOf('"text"')).line).range;
  await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.Beside, selection });
}

function validateInput(name: string): string | undefined {
  return /^[\p{L}\p{N}_ -]+$/u.test(name) ? undefined : t('Use letters, digits, spaces and dashes.');
}
