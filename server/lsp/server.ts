import { createConnection, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { FIX_ALL_KIND, PomService } from './pomService';
import { FIX_POM, type ServerSettings } from './protocol';

/** Serves the Language Server Protocol on the standard streams, until they close. */
export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  connection.onInitialize(({ initializationOptions }) => {
    const poms = new PomService(connection, documents, (initializationOptions ?? {}) as ServerSettings);
    connection.onCodeAction((params) => poms.codeActions(params));
    connection.onCodeActionResolve((action) => poms.resolve(action));
    connection.onExecuteCommand(({ arguments: args = [] }) => poms.fix(...(args as Parameters<PomService['fix']>)));
    connection.onDidChangeWatchedFiles(({ changes }) => poms.onFilesChanged(changes.map(({ uri }) => uri)));
    return {
      capabilities: {
        textDocumentSync: { openClose: true, save: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: ['quickfix', FIX_ALL_KIND], resolveProvider: true },
        executeCommandProvider: { commands: [FIX_POM] },
      },
    };
  });
  documents.listen(connection);
  connection.listen();
}
