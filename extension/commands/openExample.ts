import path from 'node:path';
import * as vscode from 'vscode';
import { readText } from '../../server/common/text';
import { packageRoot } from '../../server/packageRoot';
import type { Context } from '../context';

export async function openExample({ sqlRuns }: Context, andRun?: unknown): Promise<void> {
  const content = await readText(path.join(packageRoot, 'media', 'examples', 'first-table.sql'));
  const document = await vscode.workspace.openTextDocument({ language: 'flinksql', content });
  // Beside the walkthrough, whose next step then stays one click away.
  await vscode.window.showTextDocument(document, andRun === 'run' ? vscode.ViewColumn.Beside : undefined);
  if (andRun === 'run') await sqlRuns.run(document);
}
