import path from 'node:path';
import * as vscode from 'vscode';
import { readText } from '../../server/common/text';
import { ownWarehouse } from '../../server/engine/warehouse';
import type { Lab, Source } from '../../server/lab';
import { warehousesIn } from '../../server/tables/warehouses';
import type { FlinkDocuments } from '../documents';
import { Owner } from '../owner';

const ADDED = 'addedWarehouses';
const SCRIPTS_SEARCHED = 200;
/** A commit writes several files, and a stream commits every second. */
const SETTLE_MS = 300;

const isWithin = (outer: string, folder: string) => `${folder}${path.sep}`.startsWith(outer + path.sep);

/** Services keep their tables in the script's own warehouse, though no option names it. */
export function warehousesOf({
  text,
  workspace,
  warehouse,
}: Pick<Source, 'text' | 'workspace'> & { warehouse?: string }): string[] {
  const own = warehouse ?? ownWarehouse(workspace);
  return [own, ...warehousesIn(text, workspace, own).filter((folder) => !isWithin(own, folder))];
}

/** The warehouses that scripts name or the user has added, and word of any change inside them. */
export class Warehouses extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private readonly found = new Set<string>();
  private readonly watched = new Set<string>();
  private search?: Promise<void>;
  private settling?: NodeJS.Timeout;

  constructor(
    private readonly state: vscode.Memento,
    private readonly documents: FlinkDocuments,
    private readonly lab: Lab,
  ) {
    super();
    // A watcher is slow to notice a folder that did not exist when it began.
    lab.on('change', this.touch).on('resolved', (source) => this.learn(source));
    this.own(documents.onDidChangeActive(() => documents.active && this.learn(documents.sourceOf(documents.active))));
  }

  get added(): string[] {
    return this.state.get(ADDED, []);
  }

  async all(): Promise<string[]> {
    await (this.search ??= this.searchScripts());
    const all = [...new Set([...this.found, ...this.added])];
    for (const folder of all) this.watch(folder);
    return all;
  }

  async setAdded(folders: string[]): Promise<void> {
    await this.state.update(ADDED, [...new Set(folders)]);
    this.touch();
  }

  watch(folder: string): void {
    if ([...this.watched].some((other) => isWithin(other, folder))) return;
    this.watched.add(folder);
    const watcher = this.own(vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '**')));
    for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) on(this.touch);
  }

  readonly touch = (): void => {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      this.changed.fire();
    }, SETTLE_MS);
  };

  private learn(source: Pick<Source, 'text' | 'workspace'>): void {
    // A query of ours may name a stand-in warehouse in the cache, which has no data of its own.
    const cache = this.lab.settings().toolchain.cache.root;
    for (const folder of warehousesOf(source)) if (!isWithin(cache, folder)) this.found.add(folder);
    this.touch();
  }

  private async searchScripts(): Promise<void> {
    for (const { uri } of vscode.workspace.workspaceFolders ?? []) this.found.add(ownWarehouse(uri.fsPath));
    for (const uri of await vscode.workspace.findFiles(
      '**/*.{sql,fsql}',
      '**/{node_modules,target}/**',
      SCRIPTS_SEARCHED,
    )) {
      this.learn({ text: await readText(uri.fsPath).catch(() => ''), workspace: this.documents.workspaceOf(uri) });
    }
  }
}
