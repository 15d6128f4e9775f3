import * as vscode from 'vscode';
import { Owner } from '../owner';

export const SCHEME = 'lakelab-text';

/** Shows a text, such as a trace, in a read-only editor. It is never written to disk. */
export class TextPages extends Owner {
  private readonly texts = new Map<string, string>();
  private lastId = 0;

  constructor() {
    super();
    const provideTextDocumentContent = ({ query }: vscode.Uri) => this.texts.get(query);
    this.own(vscode.workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }));
    this.own(
      vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.texts.delete(uri.query)),
    );
  }

  async show(name: string, text: string): Promise<void> {
    await vscode.window.showTextDocument(await this.open(name, text));
  }

  async open(name: string, text: string): Promise<vscode.TextDocument> {
    const query = String(++this.lastId);
    this.texts.set(query, text);
    return vscode.workspace.openTextDocument(vscode.Uri.from({ scheme: SCHEME, path: name, query }));
  }
}
