import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import type { Context } from '../context';

/** In a search editor of its own, so that the Search view goes on searching the workspace. */
export async function searchSources({ libraries }: Context): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const query = editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : '';
  const folders = await libraries.use((library, task) => library.searchFolders(task));
  if (folders.length === 0) {
    const message = t('There are no sources to search. Add a checkout to the setting lakelab.sources.checkouts.');
    throw new LakelabError('no-sources', message, { blame: 'setup' });
  }
  await vscode.commands.executeCommand('search.action.openNewEditor', {
    query,
    filesToInclude: folders.join(', '),
    showIncludesExcludes: false,
    triggerSearch: query !== '',
    focusResults: false,
  });
}
