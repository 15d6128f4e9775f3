import * as vscode from 'vscode';
import { Owner } from '../owner';
import type { TextPages } from '../views/textPages';
import { loadWebview } from '../views/webviewPage';
import type { PanelMessage } from '../webview/results/messages';
import { receive } from './actions';
import type { History } from './history';
import { PacedDrawing } from './pacedDrawing';
import { screenOf } from './screen';

const VIEW = 'lakelab.results';
const STAY_MS = 15_000;

/** The results in the bottom panel. Its state is all in the history, and the webview draws what it is sent. */
export class ResultsPanel extends Owner implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private hasExpectedComment = false;
  private readonly drawing = new PacedDrawing(() => {
    if (this.view?.visible) void this.view.webview.postMessage(screenOf(this.history));
  });

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly history: History,
    private readonly pages: TextPages,
  ) {
    super();
    const options = { webviewOptions: { retainContextWhenHidden: true } };
    this.own(vscode.window.registerWebviewViewProvider(VIEW, this, options));
    history.on('change', this.drawing.soon);
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    loadWebview(view.webview, this.extensionUri, 'results');
    view.webview.onDidReceiveMessage((message: PanelMessage) => {
      receive(message, this.history, this.pages);
      this.drawing.now();
    });
    view.onDidChangeVisibility(this.drawing.now);
    view.onDidDispose(() => (this.view = undefined));
  }

  /** Leaves the focus where it is. */
  reveal(): void {
    if (!this.view?.visible) void vscode.commands.executeCommand(`${VIEW}.focus`, { preserveFocus: true });
  }

  /** The editor opens its Comments view over this one for a window's first comment. This one then comes back. */
  expectComment(): void {
    const isFirst = !this.hasExpectedComment;
    this.hasExpectedComment = true;
    const opens = vscode.workspace.getConfiguration('comments').get('openView');
    if (!isFirst || opens !== 'firstFile' || !this.view?.visible) return;
    const hiding = this.view.onDidChangeVisibility(() => {
      hiding.dispose();
      this.reveal();
    });
    setTimeout(() => void hiding.dispose(), STAY_MS);
  }
}
