import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { asLakelabError } from '../../server/common/errors';
import { sheetOf } from '../../server/results/export';
import { Owner } from '../owner';
import { applyRemedy, notifyOf, remediesFor } from '../remedies';
import { revealPlace } from '../views/places';
import type { TextPages } from '../views/textPages';
import { loadWebview } from '../views/webviewPage';
import type { Action, PanelMessage, Viewport } from '../webview/results/messages';
import type { Entry, History } from './history';
import { screenOf } from './screen';
import { copyRows, exportRows } from './transfer';

const VIEW = 'lakelab.results';
const FRAME_MS = 30;
/** However slow a sort of live rows is, drawing takes at most one part in this many of the extension host's time. */
const TIME_SHARE = 5;
const TOP: Viewport = { first: 0, count: 100, followsEnd: false };

/** The results in the bottom panel. Its state is all here, and the webview draws what it is sent. */
export class ResultsPanel extends Owner implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private readonly viewports = new WeakMap<Entry, Viewport>();
  private drawing?: NodeJS.Timeout;
  private nextDrawAt = 0;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly history: History,
    private readonly pages: TextPages,
  ) {
    super();
    const options = { webviewOptions: { retainContextWhenHidden: true } };
    this.own(vscode.window.registerWebviewViewProvider(VIEW, this, options));
    history.on('change', () => {
      this.drawing ??= setTimeout(() => this.draw(), this.nextDrawAt - performance.now());
    });
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    loadWebview(view.webview, this.extensionUri, 'results');
    view.webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message));
    view.onDidChangeVisibility(() => this.draw());
    view.onDidDispose(() => (this.view = undefined));
  }

  /** Leaves the focus where it is. */
  reveal(): void {
    if (!this.view?.visible) void vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
  }

  private draw(): void {
    clearTimeout(this.drawing);
    this.drawing = undefined;
    if (!this.view?.visible) return;
    const startedAt = performance.now();
    const { selected } = this.history;
    void this.view.webview.postMessage(screenOf(this.history, (selected && this.viewports.get(selected)) ?? TOP));
    this.nextDrawAt = startedAt + Math.max(FRAME_MS, TIME_SHARE * (performance.now() - startedAt));
  }

  private receive({ id, action }: PanelMessage): void {
    const entry = this.history.entries.find((each) => each.id === id);
    if (entry && action) this.act(entry, action).catch((error: unknown) => notifyOf(asLakelabError(error)));
    this.draw();
  }

  private async act(entry: Entry, action: Action): Promise<unknown> {
    const { document, error, result, view } = entry;
    switch (action.type) {
      case 'select':
        return this.history.select(entry);
      case 'scroll':
        return this.viewports.set(entry, action.viewport);
      case 'arrange':
        return (entry.view = action.view);
      case 'stop':
        return entry.stop();
      case 'reveal':
        return revealPlace(error?.facts.place ?? { line: entry.line }, document);
      case 'openWebUi':
        return vscode.commands.executeCommand('lakelab.openWebUi', entry.job);
      case 'remedy':
        return applyRemedy(error && remediesFor(error, document)[action.index]);
      case 'copy':
        return result && copyRows(result, view, action.range);
      case 'export':
        return result && exportRows(result, view, action.format, document.uri);
      case 'openCell':
        return this.pages.show(
          t('Value'),
          (result && sheetOf(result, view).rows[action.row]?.[action.column]) ?? 'NULL',
        );
    }
  }
}
