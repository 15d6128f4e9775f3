import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { digest } from '../../server/common/cache';
import { LakelabError } from '../../server/common/errors';
import type { DebugHost, LaunchArguments, Program } from '../../server/debug/adapter/host';
import { statementOnLine } from '../../server/sql/split';
import type { Context } from '../context';
import { languageOf, runnableDocument } from '../documents';
import { requireTrust } from '../trust';

/** For one debug session. Its program shows its results where a run does. */
export function editorHost(context: Context): DebugHost {
  const { lab, documents, sqlRuns, mainRuns } = context;

  async function open(launch: LaunchArguments): Promise<Program> {
    requireTrust();
    const folder = path.resolve(documents.workspaceOf(), launch.cwd ?? '');
    if (/\.json$/i.test(launch.program)) {
      return (await import('../course/tourProgram')).tourProgram(context, path.resolve(folder, launch.program), launch);
    }
    const document = await documentOf(launch.program, folder);
    const workspace = path.resolve(documents.workspaceOf(document.uri), launch.cwd ?? '');
    const { paimon, flink, args, mainClass } = launch;
    const source = { workspace, stack: { paimon, flink } };
    if (languageOf(document) === 'java') {
      return ({ task, debugging }) => mainRuns.run(document, { ...source, args, mainClass, debugging }, task.signal);
    }
    const text = document.getText();
    // The old offsets could now mean a DELETE without its WHERE.
    if (launch.selection && launch.selection.of !== digest(text)) {
      const message = t('The file has changed since you chose what to debug. Press Debug on the statement again.');
      throw new LakelabError('no-statement', message, { blame: 'input' });
    }
    const span = launch.line === undefined ? launch.selection : statementOnLine(text, launch.line);
    const warehouse = launch.warehouse && path.resolve(workspace, launch.warehouse);
    return ({ task, debugging }) => sqlRuns.run(document, { ...source, span, warehouse, debugging }, task.signal);
  }

  return { settings: lab.settings, open };
}

/** The inverse of `programOf`. */
export function documentOf(program: string, folder: string): Promise<vscode.TextDocument> {
  const isUntitled = program.startsWith('untitled:');
  return runnableDocument(isUntitled ? vscode.Uri.parse(program) : vscode.Uri.file(path.resolve(folder, program)));
}

export function programOf(uri: vscode.Uri): string {
  return uri.scheme === 'untitled' ? uri.toString() : uri.fsPath;
}
