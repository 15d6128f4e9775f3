import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { describeFolder, splitLibraryFile } from '../../server/sources/libraryFiles';

/** Says in the status bar which jar the file in front is from. */
export function registerOrigin(): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('lakelab.origin', vscode.StatusBarAlignment.Right, 1000);
  item.name = t('Lakelab: Origin of the Source');
  item.tooltip = t('Read-only source from this jar. Click to open another class.');
  item.command = 'lakelab.openClass';

  function update(editor = vscode.window.activeTextEditor): void {
    const place = editor && splitLibraryFile(editor.document.fileName);
    if (!place) return item.hide();
    item.text = `$(library) ${describeFolder(place.folder)}`;
    item.show();
    // The editor has no Scala of its own. As Java it gets colours, and a margin that takes breakpoints.
    if (place.entry.endsWith('.scala') && editor.document.languageId === 'plaintext') {
      void vscode.languages.setTextDocumentLanguage(editor.document, 'java');
    }
  }

  update();
  return vscode.Disposable.from(item, vscode.window.onDidChangeActiveTextEditor(update));
}
