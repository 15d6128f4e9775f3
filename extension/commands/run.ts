import * as vscode from 'vscode';
import type { Span } from '../../server/common/text';
import type { Context } from '../context';
import { languageOf, runnableDocument } from '../documents';
import { runFile } from './runFile';

/** Runs the selected SQL if there is any, and else the file. */
export async function run(context: Context, uri?: unknown): Promise<void> {
  const document = await runnableDocument(uri);
  const span = languageOf(document) === 'sql' && selectedSpan(document);
  await (span ? context.sqlRuns.run(document, { span }) : runFile(context, document.uri));
}

export function selectedSpan(document: vscode.TextDocument): Span | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document !== document || !document.getText(editor.selection).trim()) return undefined;
  return { start: document.offsetAt(editor.selection.start), end: document.offsetAt(editor.selection.end) };
}
