import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { outlineJava } from '../../server/java/source';
import { splitStatements } from '../../server/sql/split';
import type { Context } from '../context';
import { languageOf, RUNNABLE } from '../documents';

export function registerCodeLenses({ documents, sqlRuns, mainRuns }: Context): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const isWanted = vscode.workspace.getConfiguration('lakelab', document).get('codeLens', true);
    if (!isWanted || !documents.isFlink(document)) return [];
    const { uri } = document;
    const lens = (offset: number, title: string, command: string, ...args: unknown[]) => {
      const position = document.positionAt(offset);
      return new vscode.CodeLens(new vscode.Range(position, position), { title, command, arguments: [uri, ...args] });
    };
    const runAndStop = (offset: number, title: string, mainClass?: string) => [
      lens(offset, `$(run-all) ${title}`, 'lakelab.runFile', mainClass),
      ...(sqlRuns.isRunning(uri) || mainRuns.isRunning(uri)
        ? [lens(offset, `$(debug-stop) ${t('Stop')}`, 'lakelab.stop')]
        : []),
    ];
    if (languageOf(document) === 'java') {
      const { mains } = outlineJava(document.getText());
      return mains.flatMap(({ offset, className }) => runAndStop(offset, t('Run Embedded Flink'), className));
    }
    const statements = splitStatements(document.getText());
    return [
      ...runAndStop(0, t('Run File')),
      ...statements.map(({ start }) => lens(start, `$(play) ${t('Run')}`, 'lakelab.runStatement', start)),
    ];
  }

  return vscode.Disposable.from(
    changed,
    ...[documents.onDidChangeActive, sqlRuns.onDidChange, mainRuns.onDidChange].map((on) => on(() => changed.fire())),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('lakelab') && changed.fire()),
    vscode.languages.registerCodeLensProvider(RUNNABLE, { provideCodeLenses, onDidChangeCodeLenses: changed.event }),
  );
}
