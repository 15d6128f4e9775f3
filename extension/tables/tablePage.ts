import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { asLakelabError } from '../../server/common/errors';
import { describeCount } from '../../server/common/wording';
import type { Snapshot, Table } from '../../server/tables/model';
import { nameOfTable, tableName } from '../../server/tables/names';
import { openTable, snapshotNamed, type TableAddress } from '../../server/tables/open';
import { differenceOf } from '../../server/tables/views/difference';
import { describeCommit, describeFileCount } from '../../server/tables/views/effects';
import { describeSizes, sizeClassesOf } from '../../server/tables/views/fileSizes';
import type { Context } from '../context';
import { notifyOf } from '../remedies';
import { PacedDrawing } from '../results/pacedDrawing';
import { loadWebview } from '../views/webviewPage';
import type { Choice, TableAction, TableScreen } from '../webview/table/messages';
import { openTableFile, showKey } from './filePage';
import type { TableTarget } from './nodes';
import { comparisonOf, graphOf, lsmOf, timelineOf } from './pictures';

const PROBLEMS_SHOWN = 5;
const open = new Map<string, TablePage>();

/** Each table has one page. */
export function showTable(context: Context, { folder, branch, snapshotId }: TableTarget): void {
  const key = JSON.stringify([folder, branch]);
  const page = open.get(key) ?? new TablePage(context, { folder, branch }, () => open.delete(key));
  open.set(key, page);
  page.reveal(snapshotId);
}

class TablePage {
  private readonly panel: vscode.WebviewPanel;
  private readonly drawing = new PacedDrawing(() => this.draw());
  private choice: Choice = { tab: 'files' };
  /** As of the last change on disk. */
  private table?: Table;

  constructor(
    private readonly context: Context,
    private readonly address: TableAddress,
    onClose: () => void,
  ) {
    this.panel = vscode.window.createWebviewPanel(
      'lakelab.table',
      nameOfTable(address.folder),
      vscode.ViewColumn.Active,
    );
    loadWebview(this.panel.webview, context.extensionUri, 'table');
    context.warehouses.watch(address.folder);
    const watching = context.warehouses.onDidChange(() => this.reread());
    this.panel.webview.onDidReceiveMessage((action: TableAction) =>
      this.act(action).catch((error: unknown) => notifyOf(asLakelabError(error))),
    );
    this.panel.onDidDispose(() => {
      this.drawing.cancel();
      watching.dispose();
      onClose();
    });
  }

  reveal(snapshotId?: string): void {
    this.choice.snapshotId = snapshotId;
    this.panel.reveal();
    this.reread();
  }

  private reread(): void {
    this.table = undefined;
    this.drawing.soon();
  }

  private async act(action: TableAction): Promise<unknown> {
    const { address, table } = this;
    switch (action.type) {
      case 'ready':
        return this.reread();
      case 'choose':
        Object.assign(this.choice, action.choice);
        if (this.choice.snapshotId === table?.current?.id) this.choice.snapshotId = undefined;
        return this.drawing.soon();
      case 'open':
        return openTableFile(address.folder, path.basename(action.name));
      case 'openSnapshot':
        return table && openTableFile(address.folder, this.chosen(table)?.file ?? '');
      case 'query':
        return vscode.commands.executeCommand('lakelab.queryTable', {
          target: { ...address, snapshotId: table && this.chosen(table)?.id },
        });
      case 'findKey': {
        const key: string[] = [];
        for (const column of table?.schema?.primaryKeys ?? []) {
          const value = await vscode.window.showInputBox({
            title: t('Every version of a key'),
            prompt: t('The value of {0}', column),
          });
          if (value === undefined) return undefined;
          key.push(value);
        }
        return showKey(this.context, address, key, this.choice.snapshotId);
      }
    }
  }

  private chosen(table: Table): Snapshot | undefined {
    return this.choice.snapshotId === undefined ? table.current : snapshotNamed(table, this.choice.snapshotId);
  }

  private draw(): void {
    if (!this.panel.visible) return;
    const screen: TableScreen = {
      title: tableName(this.address).replaceAll('`', ''),
      facts: '',
      notes: [],
      problems: [],
      tab: this.choice.tab,
    };
    try {
      const isKnown = this.table !== undefined;
      const table = (this.table ??= openTable(this.address));
      const isPaimon = table.format === 'paimon';
      Object.assign(screen, {
        isPaimon,
        hasKeys: isPaimon && Boolean(table.schema?.primaryKeys.length),
        facts: factsOf(table),
      });
      Object.assign(screen, { notes: table.notes, timeline: isKnown ? undefined : timelineOf(table) });
      Object.assign(screen, this.picturesOf(table));
    } catch (error) {
      screen.problems.push(asLakelabError(error).message);
      if (!this.table) screen.timeline = [];
    }
    void this.panel.webview.postMessage(screen);
  }

  private picturesOf(table: Table): Partial<TableScreen> {
    const [snapshot, { tab, bucket, from }] = [this.chosen(table), this.choice];
    if (!snapshot) return { problems: table.problems.map(({ message }) => message) };
    const contents = table.contentsOf(snapshot);
    const earlier =
      table.snapshots.find(({ id }) => id === from) ??
      table.snapshots[table.snapshots.indexOf(snapshot) - 1] ??
      snapshot;
    const difference = tab === 'difference' ? differenceOf(table, earlier, snapshot) : undefined;
    const lsm = tab === 'lsm' && table.format === 'paimon' ? lsmOf(contents, bucket) : undefined;
    // The slider must not jump between buckets.
    this.choice.bucket ??= lsm?.bucket || undefined;
    const problems = [
      ...new Set([...table.problems, ...(difference ?? contents).problems].map(({ message }) => message)),
    ];
    const warning = t(
      'Files that cannot be read: {0}. What is shown is not whole, and may include files that are gone.',
      problems.length,
    );
    return {
      selected: snapshot.id,
      commit: `${describeCommit(snapshot, contents)} · ${t('Live: {0}', describeFileCount(contents.files.length))}`,
      sizes: {
        summary: describeSizes(contents.files),
        classes: sizeClassesOf(difference ? { ...contents, ...difference } : contents),
      },
      problems: problems.length > 0 ? [warning, ...problems.slice(0, PROBLEMS_SHOWN)] : [],
      graph: tab === 'files' ? graphOf(snapshot, contents) : undefined,
      lsm,
      comparison: difference && comparisonOf(earlier, difference),
    };
  }
}

function factsOf({ format, schema, snapshots }: Table): string {
  const { primaryKeys = [], partitionKeys = [] } = schema ?? {};
  return [
    format === 'paimon' ? 'Paimon' : 'Iceberg',
    snapshots.length === 1 ? t('1 snapshot') : t('{0} snapshots', describeCount(snapshots.length)),
    primaryKeys.length > 0 && t('primary key {0}', primaryKeys.join(', ')),
    partitionKeys.length > 0 && t('partitioned by {0}', partitionKeys.join(', ')),
  ]
    .filter(Boolean)
    .join(' · ');
}
