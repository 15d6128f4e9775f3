import * as vscode from 'vscode';
import type { Context } from '../context';
import { runnableDocument } from '../documents';
import { NOTEBOOK } from '../notebook/serializer';

export async function openAsNotebook(_: Context, uri?: unknown): Promise<void> {
  // The notebook reads the file from disk.
  const saved = await vscode.workspace.save((await runnableDocument(uri)).uri);
  const target = saved ?? (uri instanceof vscode.Uri && uri);
  if (target) await vscode.commands.executeCommand('vscode.openWith', target, NOTEBOOK);
}
