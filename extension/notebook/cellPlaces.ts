import * as vscode from 'vscode';
import type { Context } from '../context';
import { describePlace } from '../gateway/place';
import { NOTEBOOK } from './serializer';

/** Says under each cell where it runs, once there is more than one place. */
export function registerCellPlaces({ connections }: Context): vscode.Disposable {
  return vscode.notebooks.registerNotebookCellStatusBarItemProvider(NOTEBOOK, {
    onDidChangeCellStatusBarItems: connections.onDidChange,
    provideCellStatusBarItems({ kind, notebook: { uri } }) {
      if (kind !== vscode.NotebookCellKind.Code || connections.all.length === 0) return [];
      const command = { title: '', command: 'lakelab.chooseCluster', arguments: [uri] };
      const { text, tooltip } = describePlace(connections.of(uri));
      const item = new vscode.NotebookCellStatusBarItem(text, vscode.NotebookCellStatusBarAlignment.Right);
      return Object.assign(item, { tooltip, command });
    },
  });
}
