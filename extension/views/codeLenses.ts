import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { outlineJava } from '../../server/java/source';
import { hasPlan } from '../../server/sql/plan';
import { splitStatements } from '../../server/sql/split';
import type { Context } from '../context';
import { languageOf, RUNNABLE } from '../documents';

export function registerCodeLenses({ documents }: Context): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const isWanted = vscode.workspace.getConfiguration('lakelab', document).get<boolean>('codeLens');
    if (!isWanted || !documents.isFlink(document)) return [];
    const { uri } = document;
    const lens = (offset: number, title: string, command: string, ...args: unknown[]) => {
      const position = document.positionAt(offset);
      return new vscode.CodeLens(new vscode.Range(position, position), { title, command, arguments: [uri, ...args] });
    };
    if (languageOf(document) === 'java') {
      const { mains } = outlineJava(document.getText());
      return mains.flatMap(({ offset, className }) => [
        lens(offset, `$(play) ${t('Run Embedded Flink')}`, 'lakelab.runFile', className),
        lens(offset, `$(debug-alt) ${t('Debug')}`, 'lakelab.debug', className),
      ]);
    }
    const statements = splitStatements(document.getText());
    return [
      lens(0, `$(run-all) ${t('Run File')}`, 'lakelab.runFile'),
      ...statements.flatMap(({ start, text }) => [
        lens(start, `$(play) ${t('Run')}`, 'lakelab.runStatement', start),
        lens(start, `$(debug-alt) ${t('Debug')}`, 'lakelab.debug', start),
        ...(hasPlan(text) ? [lens(start, `$(type-hierarchy) ${t('Explain')}`, 'lakelab.explainStatement', start)] : []),
      ]),
    ];
  }

  return vscode.Disposable.from(
    changed,
    documents.onDidChangeActive(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('lakelab') && changed.fire()),
    vscode.languages.registerCodeLensProvider(RUNNABLE, { provideCodeLenses, onDidChangeCodeLenses: changed.event }),
  );
}
