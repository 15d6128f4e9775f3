import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import type { RunEvent } from '../../server/engine/run';
import { hasPlan, parsePlan } from '../../server/sql/plan';
import { splitStatements } from '../../server/sql/split';
import type { Context } from '../context';
import { runnableDocument } from '../documents';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';
import { loadWebview } from '../views/webviewPage';
import { wantedSpan } from './runStatement';

const EXPLAIN = 'EXPLAIN CHANGELOG_MODE ';

/** Flink plans it in the file's session, and runs nothing. */
export async function explainStatement(context: Context, uri?: unknown, offset?: unknown): Promise<void> {
  requireTrust();
  const document = await runnableDocument(uri);
  const source = context.documents.sourceOf(document);
  const [statement] = splitStatements(source.text, wantedSpan(document, offset));
  if (!statement || !hasPlan(statement.text)) {
    throw new LakelabError('no-statement', t('Only a query or an INSERT has a plan. Put the cursor in one.'), {
      blame: 'input',
    });
  }
  const { start, end, line } = statement;
  const text = source.text.slice(0, start) + EXPLAIN + source.text.slice(start);
  const request = { ...source, text, span: { start, end: end + EXPLAIN.length }, session: document.uri.toString() };
  let explained = '';
  const gather = (event: RunEvent) => void (explained += event.type === 'rows' ? (event.rows[0]?.[1] ?? '') : '');
  const task = new ProgressTask();
  task.report(t('Planning'));
  await context.lab.runSql(request, gather, task).finally(() => task.hide());

  const panel = vscode.window.createWebviewPanel('lakelab.plan', t('Plan of line {0}', line), vscode.ViewColumn.Beside);
  loadWebview(panel.webview, context.extensionUri, 'plan');
  panel.webview.onDidReceiveMessage(() => panel.webview.postMessage(parsePlan(explained)));
}
