import { t } from '@vscode/l10n';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { FIX_POM, type ServerSettings, WAREHOUSES_CHANGED } from '../server/lsp/protocol';
import { messageLanguage } from './localise';
import { Owner } from './owner';
import { readSettings } from './settings';

const POMS = { scheme: 'file', pattern: '**/{pom,*[.-]pom}.xml' };
const SCRIPTS = ['file', 'untitled'].map((scheme) => ({ scheme, language: 'flinksql' }));
const WATCHED = '**/{pom.xml,src/main/**/*.java,src/main/**/*.scala,src/main/**/*.kt,src/main/**/*.sql}';

export const isPom = (document: vscode.TextDocument): boolean => vscode.languages.match(POMS, document) > 0;

/** Starts the language server when the first pom or Flink script opens. */
export class LanguageService extends Owner {
  private client?: Promise<LanguageClient>;

  constructor(private readonly extension: vscode.ExtensionContext) {
    super();
    const startFor = (document: vscode.TextDocument) =>
      vscode.languages.match([POMS, ...SCRIPTS], document) > 0 && this.start();
    const restart = async () => (await this.client)?.restart();
    this.own(vscode.workspace.onDidOpenTextDocument(startFor));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(restart));
    this.own(
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (
          ['java', 'maven', 'pom', 'stack', 'sources', 'sql'].some((part) =>
            change.affectsConfiguration(`lakelab.${part}`),
          )
        )
          await restart();
      }),
    );
    vscode.workspace.textDocuments.forEach((document) => void startFor(document));
  }

  /** Mends the finding with this code, or all. False if there was nothing to change. */
  async fixPom(pom: vscode.Uri, code?: string): Promise<boolean> {
    const client = await this.start();
    const args = [client.code2ProtocolConverter.asUri(pom), ...(code ? [code] : [])];
    return vscode.commands.executeCommand(FIX_POM, ...args);
  }

  async noteWarehouseChange(): Promise<void> {
    await (await this.client)?.sendNotification(WAREHOUSES_CHANGED);
  }

  /** Its JVM holds files of the cache open. */
  async whileStopped<T>(work: () => Promise<T>): Promise<T> {
    const client = await this.client;
    await client?.stop();
    return work().finally(() => client?.start());
  }

  private start(): Promise<LanguageClient> {
    return (this.client ??= this.create());
  }

  private async create(): Promise<LanguageClient> {
    // The editor shows our lenses and views once we are active, so that comes first.
    await setImmediate();
    const { LanguageClient, TransportKind } = await import('vscode-languageclient/node');
    const server = {
      module: this.extension.asAbsolutePath('dist/cli.js'),
      args: ['lsp'],
      transport: TransportKind.stdio,
      options: { env: { LAKELAB_LANG: messageLanguage } },
    };
    const client = new LanguageClient('lakelab', t('Lakelab: Language Server'), server, {
      documentSelector: [POMS, ...SCRIPTS],
      initializationOptions: serverSettings,
      synchronize: { fileEvents: this.own(vscode.workspace.createFileSystemWatcher(WATCHED)) },
      middleware: {
        // A fix may add a log configuration, which would otherwise stay an empty file until someone saved it.
        executeCommand: async (command, args, next) => savingNewFiles(() => next(command, args) as Promise<unknown>),
      },
    });
    await this.own(client).start();
    return client;
  }
}

function serverSettings(): ServerSettings {
  const { toolchain, usualStack: stack, checkouts } = readSettings();
  const { javaHome, mavenPath, mavenSettings, jvmOptions } = toolchain;
  const may = (setting: string) =>
    vscode.workspace.isTrusted && vscode.workspace.getConfiguration('lakelab').get<boolean>(setting) === true;
  return {
    tools: { javaHome, mavenPath, mavenSettings, jvmOptions },
    stack,
    checkouts,
    mayRunMaven: may('pom.confirmWithMaven'),
    mayRunJava: may('sql.checkWithFlink'),
  };
}

async function savingNewFiles<T>(edit: () => Promise<T>): Promise<T> {
  const known = new Set(vscode.workspace.textDocuments);
  const result = await edit();
  for (const document of vscode.workspace.textDocuments)
    if (!known.has(document) && !isPom(document)) await document.save();
  return result;
}
