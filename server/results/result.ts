import { t } from '@vscode/l10n';
import { describeCount } from '../common/wording';
import type { Column, Row } from '../engine/protocol';
import { cellOrder } from './cells';
import { Changelog } from './changelog';
import { RESULT_LIMITS } from './limits';
import { LiveTable } from './liveTable';

/** A way of looking at a result. */
export interface View {
  mode: 'table' | 'changelog';
  filter: string;
  sort?: { column: number; descending: boolean };
}

export const PLAIN_VIEW: View = { mode: 'table', filter: '' };

/** The rows of one query, in bounded memory however many come. */
export class Result {
  received = 0;
  private readonly changelog: Changelog;
  /** A batch has none: its changelog is its table. */
  private readonly table?: LiveTable;
  private last?: { view: string; rows: Row[] };

  constructor(
    readonly columns: Column[],
    readonly isStreaming: boolean,
    limits = RESULT_LIMITS,
  ) {
    this.changelog = new Changelog(isStreaming ? 'newest' : 'first', limits);
    if (isStreaming) this.table = new LiveTable(limits);
  }

  get weight(): number {
    return Math.max(this.changelog.weight, this.table?.weight ?? 0);
  }

  /** Set if the result is one long text, such as a plan. */
  get text(): string | undefined {
    const isOneCell = !this.isStreaming && this.received === 1 && this.columns.length === 1;
    const cell = isOneCell ? this.changelog.rows[0]?.[1] : undefined;
    return cell?.includes('\n') ? cell : undefined;
  }

  add(rows: Row[]): void {
    this.received += rows.length;
    if (!this.isStreaming && this.changelog.isPartial) return;
    this.changelog.add(rows);
    this.table?.add(rows);
    this.last = undefined;
  }

  rows(view: View): Row[] {
    const key = JSON.stringify(view);
    if (this.last?.view !== key) this.last = { view: key, rows: this.arrange(view) };
    return this.last.rows;
  }

  /** Says which rows are there, unless all are. */
  partNotice({ mode }: View): string | undefined {
    const source = this.sourceFor(mode);
    if (!source.isPartial) return undefined;
    const [kept, received] = [describeCount(source.rows.length), describeCount(this.received)];
    if (!this.isStreaming) return t('Only the first {0} of {1} rows are kept.', kept, received);
    return mode === 'table'
      ? t('Only the newest {0} rows are kept.', kept)
      : t('Only the newest {0} of {1} changes are kept.', kept, received);
  }

  private sourceFor(mode: View['mode']): Changelog | LiveTable {
    return (mode === 'table' && this.table) || this.changelog;
  }

  private arrange({ mode, filter, sort }: View): Row[] {
    const wanted = new RegExp(filter.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
    const matches = (row: Row) => row.some((cell, index) => index > 0 && wanted.test(cell ?? 'NULL'));
    const { rows: all } = this.sourceFor(mode);
    const rows = filter ? all.filter(matches) : [...all];
    if (!sort) return rows;
    const order = cellOrder(this.columns[sort.column]?.type ?? '');
    const [at, sign] = [sort.column + 1, sort.descending ? -1 : 1];
    return rows.sort((a, b) => sign * order(a[at] ?? null, b[at] ?? null));
  }
}
