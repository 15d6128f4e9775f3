import * as vscode from 'vscode';
import type { Context } from '../context';
import { registerCellPlaces } from './cellPlaces';
import { CellRuns } from './cellRuns';
import { NOTEBOOK, serializer } from './serializer';

export function registerNotebooks(context: Context): vscode.Disposable {
  const prepare = (editor = vscode.window.activeNotebookEditor) => {
    const cells = editor?.notebook.notebookType === NOTEBOOK ? editor.notebook.getCells() : [];
    const code = cells.find(({ kind }) => kind === vscode.NotebookCellKind.Code);
    if (code) context.preparation.expect(code.document, 'run');
  };
  return vscode.Disposable.from(
    vscode.workspace.registerNotebookSerializer(NOTEBOOK, serializer, { transientOutputs: true }),
    new CellRuns(context),
    registerCellPlaces(context),
    vscode.window.onDidChangeActiveNotebookEditor(prepare),
  );
}
