import { EventEmitter } from 'node:events';
import type * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';
import type { Job } from '../../server/engine/job';
import { RESULT_LIMITS } from '../../server/results/limits';
import { PLAIN_VIEW, type Result, type View } from '../../server/results/result';
import type { Effect } from '../../server/tables/views/effects';
import type { EntryState, Viewport } from '../webview/results/messages';

const ENTRIES_KEPT = 200;
const WEIGHT_KEPT = 2 * RESULT_LIMITS.characters;

/** One statement that has run, or is running. */
export interface Entry {
  readonly id: number;
  readonly document: vscode.TextDocument;
  readonly startsRun: boolean;
  /** The name of the real cluster that it was sent to. */
  readonly cluster?: string;
  engine?: 'flink' | 'trino';
  line: number;
  /** With its secrets hidden. */
  sql: string;
  state: EntryState;
  view: View;
  notices: string[];
  effects: Effect[];
  stop: () => void;
  elapsedMs?: number;
  result?: Result;
  /** The rows in sight, once it has been scrolled. */
  viewport?: Viewport;
  job?: Job;
  error?: LakelabError;
}

/** The statements of this window, oldest first. It is in memory only, and the oldest make room. */
export class History extends EventEmitter<{ change: [] }> {
  entries: Entry[] = [];
  selected?: Entry;
  private lastId = 0;

  add(start: Pick<Entry, 'document' | 'startsRun' | 'cluster' | 'line' | 'sql' | 'stop'>): Entry {
    const entry: Entry = { ...start, id: ++this.lastId, state: 'running', view: PLAIN_VIEW, notices: [], effects: [] };
    this.entries.push(entry);
    let count = this.entries.length;
    let weight = this.entries.reduce((sum, { result }) => sum + (result?.weight ?? 0), 0);
    this.remove((old) => {
      if (old === this.selected || (count <= ENTRIES_KEPT && weight <= WEIGHT_KEPT)) return false;
      count--;
      weight -= old.result?.weight ?? 0;
      return true;
    });
    return entry;
  }

  select(entry?: Entry): void {
    this.selected = entry;
    this.emit('change');
  }

  /** Whatever is still running stays. */
  remove(isUnwanted: (entry: Entry) => boolean = () => true): void {
    this.entries = this.entries.filter((entry) => entry.state === 'running' || !isUnwanted(entry));
    this.select(this.entries.find((entry) => entry === this.selected) ?? this.entries.at(-1));
  }
}
