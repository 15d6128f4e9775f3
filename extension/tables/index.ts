import * as vscode from 'vscode';
import { asLakelabError } from '../../server/common/errors';
import type { Context } from '../context';
import type { TableNode } from './nodes';

export const FILE_EDITOR = 'lakelab.tableFile';

/** The decoders are loaded when something is first shown. */
export function registerTables(context: Context): vscode.Disposable {
  const { warehouses } = context;
  async function getChildren(parent?: TableNode): Promise<TableNode[]> {
    try {
      return parent?.children?.() ?? (await import('./nodes')).warehouseNodes(await warehouses.all(), warehouses.added);
    } catch (error) {
      return [{ label: asLakelabError(error).message, iconPath: new vscode.ThemeIcon('error') }];
    }
  }
  const files: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
    resolveCustomEditor: async ({ uri }, panel) => (await import('./filePage')).showFile(context, panel, uri.fsPath),
  };
  return vscode.Disposable.from(
    vscode.window.registerTreeDataProvider<TableNode>('lakelab.tables', {
      onDidChangeTreeData: warehouses.onDidChange,
      getChildren,
      getTreeItem: (node) => Object.assign(new vscode.TreeItem(''), node),
    }),
    vscode.window.registerCustomEditorProvider(FILE_EDITOR, files),
  );
}
