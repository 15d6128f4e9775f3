import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { outlineJava } from '../../server/java/source';
import { hasPlan } from '../../server/sql/plan';
import { splitStatements } from '../../server/sql/split';
import type { Context } from '../context';
import { languageOf, RUNNABLE } from '../documents';
import { describePlace } from '../gateway/place';

export function registerCodeLenses({ connections, documents }: Context): vscode.Disposable {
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
    const gateway = connections.of(uri);
    const place = describePlace(gateway);
    const choice = { title: place.text, tooltip: place.tooltip, command: 'lakelab.chooseCluster', arguments: [uri] };
    return [
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), choice),
      lens(0, `$(run-all) ${t('Run File')}`, 'lakelab.runFile'),
      ...statements.flatMap(({ start, text }) => [
        lens(start, `$(play) ${gateway ? t('Run on {0}', gateway.name) : t('Run')}`, 'lakelab.runStatement', start),
        ...(gateway ? [] : [lens(start, `$(debug-alt) ${t('Debug')}`, 'lakelab.debug', start)]),
        ...(hasPlan(text) ? [lens(start, `$(type-hierarchy) ${t('Explain')}`, 'lakelab.explainStatement', start)] : []),
      ]),
    ];
  }

  return vscode.Disposable.from(
    changed,
    connections.onDidChange(() => changed.fire()),
    documents.onDidChangeActive(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('lakelab') && changed.fire()),
    vscode.languages.registerCodeLensProvider(RUNNABLE, { provideCodeLenses, onDidChangeCodeLenses: changed.event }),
  );
}
