import * as vscode from 'vscode';
import { asLakelabError } from '../../server/common/errors';
import type { Context } from '../context';
import { SteadyTree } from '../views/steadyTree';
import type { TableNode } from './nodes';

export const FILE_EDITOR = 'lakelab.tableFile';

/** The decoders are loaded when something is first shown. */
export function registerTables(context: Context): vscode.Disposable {
  const { warehouses } = context;
  async function childrenOf(parent?: TableNode): Promise<TableNode[]> {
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
  const itemOf = (node: TableNode) => Object.assign(new vscode.TreeItem(''), node);
  const tree = new SteadyTree('lakelab.tables', { childrenOf, itemOf });
  return vscode.Disposable.from(
    tree,
    warehouses.onDidChange(tree.update),
    vscode.window.registerCustomEditorProvider(FILE_EDITOR, files),
  );
}
