import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { asLakelabError } from '../../server/common/errors';
import { sheetOf } from '../../server/results/export';
import { applyRemedy, notifyOf } from '../remedies';
import { revealPlace } from '../views/places';
import type { TextPages } from '../views/textPages';
import type { Action, PanelMessage } from '../webview/results/messages';
import type { Entry, History } from './history';
import { remediesOf } from './screen';
import { copyRows, exportRows } from './transfer';

/** Does what a click on a result asks for, in the panel or in a notebook. */
export function receive({ id, action }: PanelMessage, history: History, pages: TextPages): void {
  const entry = history.entries.find((each) => each.id === id);
  if (entry && action) act(entry, action, history, pages).catch((error: unknown) => notifyOf(asLakelabError(error)));
}

async function act(entry: Entry, action: Action, history: History, pages: TextPages): Promise<unknown> {
  const { document, error, result, view } = entry;
  switch (action.type) {
    case 'select':
      return history.select(entry);
    case 'scroll':
      return (entry.viewport = action.viewport);
    case 'arrange':
      return (entry.view = action.view);
    case 'stop':
      return entry.stop();
    case 'reveal':
      return revealPlace(error?.facts.place ?? { line: entry.line }, document);
    case 'openWebUi':
      return vscode.commands.executeCommand('lakelab.openWebUi', entry.job);
    case 'remedy':
      return applyRemedy(remediesOf(entry)[action.index]);
    case 'openEffect':
      return vscode.commands.executeCommand('lakelab.openTable', { target: entry.effects[action.index] });
    case 'copy':
      return result && copyRows(result, view, action.range);
    case 'export':
      return result && exportRows(result, view, action.format, document.uri);
    case 'openCell':
      return pages.show(t('Value'), (result && sheetOf(result, view).rows[action.row]?.[action.column]) ?? 'NULL');
  }
}
