import * as vscode from 'vscode';
import type { Span } from '../../server/common/text';
import { splitStatements, statementAt } from '../../server/sql/split';
import type { Context } from '../context';
import { languageOf, runnableDocument } from '../documents';
import { selectedSpan } from './run';
import { runFile } from './runFile';

export async function runStatement(context: Context, uri?: unknown, offset?: unknown): Promise<void> {
  const document = await runnableDocument(uri);
  if (languageOf(document) === 'java') return runFile(context, document.uri);
  await context.sqlRuns.run(document, { span: wantedSpan(document, offset) });
}

/** The statement at an offset if one is given; else the selection, or the statement under the cursor. */
export function wantedSpan(document: vscode.TextDocument, offset?: unknown): Span {
  const selection = typeof offset !== 'number' && selectedSpan(document);
  if (selection) return selection;
  const cursor = vscode.window.activeTextEditor?.selection.active ?? new vscode.Position(0, 0);
  const text = document.getText();
  const at = typeof offset === 'number' ? offset : document.offsetAt(cursor);
  return statementAt(splitStatements(text), text, at) ?? { start: 0, end: 0 };
}
