import { t } from '@vscode/l10n';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { LakelabError } from '../server/common/errors';
import { looksLikeFlinkJava } from '../server/java/source';
import type { Source } from '../server/lab';
import { isLessonCopy } from '../server/labs/shipped';
import { looksLikeFlinkSql } from '../server/sql/looksLikeFlink';
import type { Connections } from './gateway/connections';
import { lessonAround, lessonFolder } from './course/folders';
import { isLibrarySource } from './library/files';
import { NOTEBOOK, scriptOf } from './notebook/serializer';
import { Owner } from './owner';

const ADOPTED = 'adoptedDocuments';
const ADOPTED_KEPT = 500;
const TYPING_PAUSE_MS = 700;

export const RUNNABLE: vscode.DocumentFilter[] = ['file', 'untitled'].flatMap((scheme) => [
  { scheme, language: 'sql' },
  { scheme, language: 'flinksql' },
  { scheme, language: 'java' },
  { scheme, pattern: '**/*.{sql,fsql}' },
]);

export function languageOf(document: vscode.TextDocument): Source['language'] | undefined {
  if (!vscode.languages.match(RUNNABLE, document) || isLibrarySource(document.uri)) return undefined;
  return document.languageId === 'java' ? 'java' : 'sql';
}

/** The notebook that a document is a cell of. */
function notebookOf({ scheme, path: file }: vscode.Uri): vscode.NotebookDocument | undefined {
  if (scheme !== 'vscode-notebook-cell') return undefined;
  return vscode.workspace.notebookDocuments.find(
    ({ uri, notebookType }) => notebookType === NOTEBOOK && uri.path === file,
  );
}

/** The document that a command is about: the one that it was given, or else the one in front. */
export async function runnableDocument(uri?: unknown): Promise<vscode.TextDocument> {
  const document =
    uri instanceof vscode.Uri ? await vscode.workspace.openTextDocument(uri) : vscode.window.activeTextEditor?.document;
  if (document && languageOf(document)) return document;
  throw new LakelabError('unknown-file-type', t('Open a .sql or .java file first.'), { blame: 'setup' });
}

/** Knows which documents are Flink's: those that evidently are, and those that the user has run with us. */
export class FlinkDocuments extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  /** Another document is in front, or the one in front has become Flink's or ceased to be. */
  readonly onDidChangeActive = this.changed.event;
  /** The document in front, if it is Flink's. */
  active?: vscode.TextDocument;
  /** Each gets our language once, so that the user can take it away again. */
  private readonly switched = new WeakSet<vscode.TextDocument>();
  private pause?: NodeJS.Timeout;

  constructor(
    private readonly extension: vscode.ExtensionContext,
    private readonly connections: Connections,
  ) {
    super();
    this.own(connections.onDidChange(() => this.review()));
    this.own(vscode.window.onDidChangeActiveTextEditor(() => this.review()));
    this.own(vscode.workspace.onDidOpenTextDocument(() => this.review()));
    this.own(
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (!languageOf(document)) return;
        clearTimeout(this.pause);
        this.pause = setTimeout(() => this.review(), TYPING_PAUSE_MS);
      }),
    );
    this.review();
  }

  isFlink(document: vscode.TextDocument): boolean {
    const language = languageOf(document);
    if (!language) return false;
    if (document.languageId === 'flinksql' || this.connections.of(document.uri)) return true;
    const looksLikeFlink = language === 'sql' ? looksLikeFlinkSql : looksLikeFlinkJava;
    return this.adopted.includes(document.uri.toString()) || looksLikeFlink(document.getText());
  }

  adopt(document: vscode.TextDocument): void {
    // The name of an untitled document goes to the next one.
    if (document.uri.scheme !== 'file' || this.isFlink(document)) return;
    void this.extension.workspaceState.update(ADOPTED, [...this.adopted, document.uri.toString()].slice(-ADOPTED_KEPT));
    this.review();
  }

  sourceOf(document: vscode.TextDocument): Source {
    const notebook = notebookOf(document.uri);
    const language = languageOf(document) ?? 'sql';
    return {
      language,
      file: (notebook ?? document).isUntitled ? undefined : document.uri.fsPath,
      text: notebook ? scriptOf(notebook).text : document.getText(),
      workspace: this.workspaceOf(document.uri),
      gateway: language === 'sql' ? this.connections.of(document.uri) : undefined,
    };
  }

  workspaceOf(
    given = vscode.window.activeNotebookEditor?.notebook.uri ?? vscode.window.activeTextEditor?.document.uri,
  ): string {
    const uri = given && (notebookOf(given)?.uri ?? given);
    if (uri && isLessonCopy(uri.path)) return path.dirname(uri.fsPath);
    const lesson = uri && lessonAround(this.extension, uri);
    if (lesson) return lessonFolder(this.extension, lesson);
    const around = uri && vscode.workspace.getWorkspaceFolder(uri);
    if (!around && uri?.scheme === 'file') return path.dirname(uri.fsPath);
    const folder = around ?? vscode.workspace.workspaceFolders?.[0];
    if (folder) return folder.uri.fsPath;
    mkdirSync(this.extension.globalStorageUri.fsPath, { recursive: true });
    return this.extension.globalStorageUri.fsPath;
  }

  private get adopted(): string[] {
    return this.extension.workspaceState.get(ADOPTED, []);
  }

  private review(): void {
    const front = vscode.window.activeTextEditor?.document;
    const active = front && this.isFlink(front) ? front : undefined;
    if (active?.languageId === 'sql' && !this.switched.has(active)) {
      this.switched.add(active);
      void vscode.languages.setTextDocumentLanguage(active, 'flinksql');
    }
    if (active === this.active) return;
    this.active = active;
    void vscode.commands.executeCommand('setContext', 'lakelab.activeLanguage', active && languageOf(active));
    this.changed.fire();
  }
}
