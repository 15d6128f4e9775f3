import { execa } from 'execa';
import { EventEmitter, once } from 'node:events';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { CLI } from './cli';

/** `lakelab lsp`, with as much of a client as tests need. */
export async function startLanguageServer(initializationOptions = {}) {
  const server = execa(process.execPath, [CLI, 'lsp'], { buffer: false, reject: false });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const published = new EventEmitter();
  const latest = new Map();
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    latest.set(uri, diagnostics);
    published.emit(uri, diagnostics);
  });
  connection.listen();
  await connection.sendRequest('initialize', { processId: process.pid, capabilities: {}, initializationOptions });
  await connection.sendNotification('initialized', {});

  let version = 0;
  /** Gives the diagnostics that follow. */
  async function notify(method, uri, params) {
    const next = once(published, uri);
    await connection.sendNotification(`textDocument/${method}`, params);
    return (await next)[0];
  }

  return {
    connection,
    latest,
    open: (uri, text, languageId = 'xml') =>
      notify('didOpen', uri, { textDocument: { uri, text, languageId, version: ++version } }),
    type: (uri, at, text) =>
      notify('didChange', uri, {
        textDocument: { uri, version: ++version },
        contentChanges: [{ range: { start: at, end: at }, text }],
      }),
    stop: async () => {
      server.stdin.end();
      await server;
    },
  };
}
