import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { type Gateway, gatewayUrl } from '../../server/gateway/gateway';
import { Owner } from '../owner';

export const SETTING = 'lakelab.clusters';
const CHOICES = 'clusterOfFile';

type Connection = Pick<Gateway, 'name' | 'url' | 'warehouse'>;
type Setting = Record<string, Partial<Record<keyof Connection, unknown>> | null | undefined>;
/** By a file's path, which the cells of its notebook have too. */
type Choices = Partial<Record<string, Pick<Connection, 'name' | 'url'>>>;

/** A workspace's settings can give a name another address, but not the credentials of the old one. */
const secretOf = (url: string) => `gateway ${url}`;

/** The named gateways, their credentials, and which file runs on which. */
export class Connections extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  /** Not saved: the name of an untitled document goes to the next one. */
  private readonly ofUntitled: Choices = {};

  constructor(private readonly extension: vscode.ExtensionContext) {
    super();
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(SETTING) && this.changed.fire(),
      ),
    );
    this.own(
      vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => {
        if (isClosed && uri.scheme === 'untitled') this.ofUntitled[uri.path] = undefined;
      }),
    );
    this.own(
      vscode.workspace.onDidRenameFiles(async ({ files }) => {
        for (const { oldUri, newUri } of files) {
          await this.choose(newUri, this.of(oldUri));
          await this.choose(oldUri, undefined);
        }
      }),
    );
  }

  /** The settings editor marks those that are left out for a bad address. */
  get all(): Gateway[] {
    const setting = vscode.workspace.getConfiguration().get<Setting | null>(SETTING) ?? {};
    return Object.entries(setting).flatMap(([name, entry]) => {
      const warehouse = typeof entry?.warehouse === 'string' ? entry.warehouse : undefined;
      try {
        return [this.gatewayFor({ name, url: gatewayUrl(String(entry?.url)), warehouse })];
      } catch {
        return [];
      }
    });
  }

  gatewayFor(connection: Connection): Gateway {
    return {
      ...connection,
      howToAuthorize: t('Give them with "Set Cluster Credentials", and run it again.'),
      authorization: async () => this.extension.secrets.get(secretOf(connection.url)),
    };
  }

  /** A choice lapses when its name gets another address, so a file never runs where the user has not sent it. */
  of({ path }: vscode.Uri): Gateway | undefined {
    const choice = this.ofUntitled[path] ?? this.ofFiles[path];
    return choice && this.all.find(({ name, url }) => name === choice.name && url === choice.url);
  }

  async choose({ scheme, path }: vscode.Uri, connection: Connection | undefined): Promise<void> {
    const choice = connection && { name: connection.name, url: connection.url };
    if (scheme === 'untitled') this.ofUntitled[path] = choice;
    else await this.extension.workspaceState.update(CHOICES, { ...this.ofFiles, [path]: choice });
    this.changed.fire();
  }

  /** In the user's settings. Without an entry, removes it from there. */
  async save(name: string, entry?: Omit<Connection, 'name'>): Promise<void> {
    const settings = vscode.workspace.getConfiguration();
    const others = Object.entries(settings.inspect<Setting>(SETTING)?.globalValue ?? {}).filter(
      ([key]) => key !== name,
    );
    await settings.update(SETTING, Object.fromEntries(entry ? [...others, [name, entry]] : others), true);
  }

  async authorize(url: string, authorization: string | undefined): Promise<void> {
    const { secrets } = this.extension;
    await (authorization ? secrets.store(secretOf(url), authorization) : secrets.delete(secretOf(url)));
  }

  private get ofFiles(): Choices {
    return this.extension.workspaceState.get<Choices>(CHOICES, {});
  }
}

/** Then it wins over one of that name in the user's settings. */
export function isSetByWorkspace(name: string): boolean {
  return Object.hasOwn(vscode.workspace.getConfiguration().inspect<Setting>(SETTING)?.workspaceValue ?? {}, name);
}

/** The text or notebook in front. */
export function fileInFront(): vscode.Uri | undefined {
  return vscode.window.activeNotebookEditor?.notebook.uri ?? vscode.window.activeTextEditor?.document.uri;
}
