import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import type { Context } from '../context';
import { javaConfigurationFor } from '../debugging/configurations';
import { languageOf, runnableDocument } from '../documents';
import { applyRemedy } from '../remedies';

const DEBUGGER_FOR_JAVA = 'vscjava.vscode-java-debug';

export async function debugWithJava(context: Context, uri?: unknown): Promise<void> {
  const document = await runnableDocument(uri);
  if (languageOf(document) !== 'java' || document.isUntitled) {
    const message = t('Debugger for Java needs a saved .java file. For SQL, use "Debug Embedded Flink".');
    throw new LakelabError('unknown-file-type', message, { blame: 'setup' });
  }
  await vscode.workspace.saveAll(false);
  const configuration = await javaConfigurationFor(context, document);
  if (vscode.extensions.getExtension(DEBUGGER_FOR_JAVA)) {
    await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(document.uri), configuration);
    return;
  }
  const content = JSON.stringify(configuration, undefined, 2);
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'jsonc', content }));
  const install = { title: t('Show Extension'), command: 'extension.open', arguments: [DEBUGGER_FOR_JAVA] };
  const message = t('Debugger for Java is not installed. This is the launch configuration that it would get.');
  void vscode.window.showInformationMessage(message, install).then(applyRemedy);
}
