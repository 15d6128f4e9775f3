import path from 'node:path';
import * as vscode from 'vscode';
import { readText } from '../../server/common/text';
import { packageRoot } from '../../server/packageRoot';

export async function openExample(): Promise<void> {
  const content = await readText(path.join(packageRoot, 'media', 'examples', 'first-table.sql'));
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'sql', content }));
}
