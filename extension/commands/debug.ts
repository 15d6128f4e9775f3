import * as vscode from 'vscode';
import type { Context } from '../context';
import { configurationFor } from '../debugging/configurations';
import { languageOf, runnableDocument } from '../documents';
import { requireTrust } from '../trust';
import { selectedSpan } from './run';
import { wantedSpan } from './runStatement';

/** `part` is the offset of a statement or the name of a main class. Without one: the selected SQL, or else the file. */
export async function debug(_: Context, uri?: unknown, part?: unknown): Promise<void> {
  requireTrust();
  const document = await runnableDocument(uri);
  const span = typeof part === 'number' ? wantedSpan(document, part) : selectedSpan(document);
  const configuration = configurationFor(
    document.uri,
    languageOf(document) === 'sql'
      ? { span, text: document.getText() }
      : { mainClass: typeof part === 'string' ? part : undefined },
  );
  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  await vscode.debug.startDebugging(folder, configuration, { suppressSaveBeforeStart: true });
}
