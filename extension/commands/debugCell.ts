import * as vscode from 'vscode';
import { isProgramCell } from '../../server/labs/programs';
import type { Context } from '../context';
import { debugProgramCell } from '../course/programCell';
import { configurationFor } from '../debugging/configurations';
import { scriptOf } from '../notebook/serializer';
import { requireTrust } from '../trust';

/** As the selection that it is in the notebook's file. */
export async function debugCell(_: Context, cell: vscode.NotebookCell): Promise<void> {
  requireTrust();
  if (isProgramCell(cell.document.getText())) return debugProgramCell(cell);
  const { notebook, index } = cell;
  if (notebook.isDirty && !(await notebook.save())) return;
  const { text, spans } = scriptOf(notebook);
  const configuration = configurationFor(notebook.uri, { span: spans[index], text });
  await vscode.debug.startDebugging(undefined, configuration, { suppressSaveBeforeStart: true });
}
