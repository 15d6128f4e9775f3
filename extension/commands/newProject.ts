import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { createProject } from '../../server/pom/newProject';
import { describeStack, TESTED_STACKS } from '../../server/toolchain/stack';

export async function newProject(): Promise<void> {
  const title = t('New Paimon Project');
  const stacks = TESTED_STACKS.map((stack) => ({ label: describeStack(stack), stack }));
  const choice = await vscode.window.showQuickPick(stacks, { title, placeHolder: t('The versions to use') });
  if (!choice) return;
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri;
  const parent = workspace ?? (await chooseFolder(title));
  if (!parent) return;
  const name = await vscode.window.showInputBox({
    title,
    value: 'first-table',
    prompt: t('The name of a new folder in {0}', parent.fsPath),
    validateInput: (typed) =>
      existsSync(path.resolve(parent.fsPath, typed)) ? t('Choose a name that is not taken.') : undefined,
  });
  if (!name) return;
  const folder = path.resolve(parent.fsPath, name);
  const main = vscode.Uri.file(await createProject(folder, choice.stack));
  await vscode.window.showTextDocument(main, { preview: false });
  if (!workspace) vscode.workspace.updateWorkspaceFolders(0, 0, { uri: vscode.Uri.file(folder) });
}

async function chooseFolder(title: string): Promise<vscode.Uri | undefined> {
  const options = { title, canSelectFiles: false, canSelectFolders: true, openLabel: t('Create It Here') };
  return (await vscode.window.showOpenDialog(options))?.[0];
}
