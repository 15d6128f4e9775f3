import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import { findProject } from '../../server/toolchain/project';
import type { Context } from '../context';
import { isPom } from '../languageClient';

/** Mends the pom in front, or that of the file in front: the finding with this code, or all of them. */
export async function fixPom({ language }: Context, uri?: unknown, code?: unknown): Promise<void> {
  const pom = await pomFor(uri instanceof vscode.Uri ? uri : vscode.window.activeTextEditor?.document.uri);
  if (!pom) return;
  await vscode.window.showTextDocument(pom, { preview: false });
  if (await language.fixPom(pom, typeof code === 'string' ? code : undefined)) return;
  void vscode.window.showInformationMessage(t('Lakelab has nothing to change in this pom.'));
}

async function pomFor(uri?: vscode.Uri): Promise<vscode.Uri | undefined> {
  if (uri?.scheme === 'file') {
    if (isPom(await vscode.workspace.openTextDocument(uri))) return uri;
    const project = await findProject(uri.fsPath);
    if (project) return vscode.Uri.file(project.file);
  }
  const poms = await vscode.workspace.findFiles('**/pom.xml', '**/{target,node_modules}/**');
  if (poms.length === 0) {
    throw new LakelabError('file-not-found', t('There is no pom.xml here. Open one first.'), { blame: 'setup' });
  }
  const choices = poms.map((pom) => ({ label: vscode.workspace.asRelativePath(pom), pom }));
  const placeHolder = t('The pom to fix');
  return poms.length === 1 ? poms[0] : (await vscode.window.showQuickPick(choices, { placeHolder }))?.pom;
}
