import path from 'node:path';
import * as vscode from 'vscode';
import { readText } from '../../server/common/text';
import { packageRoot } from '../../server/packageRoot';
import type { Context } from '../context';

export async function openExample({ sqlRuns }: Context, andRun?: unknown): Promise<void> {
  const content = await readText(path.join(packageRoot, 'media', 'examples', 'first-table.sql'));
  const document = await vscode.workspace.openTextDocument({ language: 'flinksql', content });
  await vscode.window.showTextDocument(document);
  if (andRun === 'run') await sqlRuns.run(document);
}
