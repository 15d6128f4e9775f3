import * as vscode from 'vscode';
import type { Context } from '../context';
import { configurationFor } from '../debugging/configurations';
import { scriptOf } from '../notebook/serializer';
import { requireTrust } from '../trust';

/** As the selection that it is in the notebook's file. */
export async function debugCell(_: Context, { notebook, index }: vscode.NotebookCell): Promise<void> {
  requireTrust();
  if (notebook.isDirty && !(await notebook.save())) return;
  const { text, spans } = scriptOf(notebook);
  const configuration = configurationFor(notebook.uri, { span: spans[index], text });
  await vscode.debug.startDebugging(undefined, configuration, { suppressSaveBeforeStart: true });
}
