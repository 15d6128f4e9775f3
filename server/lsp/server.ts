import { createConnection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { fileOf } from './conversions';
import { FIX_ALL_KIND, isPom, PomService } from './pomService';
import { FIX_POM, type ServerSettings, WAREHOUSES_CHANGED } from './protocol';
import { serveSqlFeatures, SQL_CAPABILITIES } from './sqlFeatures';
import { SqlService } from './sqlService';

/** Serves the Language Server Protocol on the standard streams, until they close. */
export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  connection.onInitialize(({ initializationOptions, workspaceFolders }) => {
    const settings = (initializationOptions ?? {}) as ServerSettings;
    const poms = new PomService(connection, documents, settings);
    const sql = new SqlService(connection, documents, settings, workspaceFolders?.map(({ uri }) => fileOf(uri)) ?? []);
    serveSqlFeatures(connection, sql, settings.checkouts ?? []);
    connection.onNotification(WAREHOUSES_CHANGED, () => sql.refresh(false));
    connection.onCodeAction((params) =>
      isPom(params.textDocument.uri) ? poms.codeActions(params) : sql.codeActions(params, poms.doctor),
    );
    connection.onCodeActionResolve((action) => poms.resolve(action));
    connection.onExecuteCommand(({ arguments: args = [] }) => poms.fix(...(args as Parameters<PomService['fix']>)));
    connection.onDidChangeWatchedFiles(({ changes }) => {
      poms.onFilesChanged(changes.map(({ uri }) => uri));
      if (changes.some(({ uri }) => isPom(uri))) sql.refresh(true);
    });
    return {
      capabilities: {
        ...SQL_CAPABILITIES,
        textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: ['quickfix', FIX_ALL_KIND], resolveProvider: true },
        executeCommandProvider: { commands: [FIX_POM] },
      },
    };
  });
  documents.listen(connection);
  connection.listen();
}
