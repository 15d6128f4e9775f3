import { t } from '@vscode/l10n';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';
import type { Job } from '../../server/engine/job';
import type { RunEvent } from '../../server/engine/run';
import type { SqlRequest } from '../../server/lab';
import { Result } from '../../server/results/result';
import { opening } from '../../server/sql/tokens';
import { attempt } from '../../server/tables/problems';
import { warehousesOf } from '../tables/warehouses';
import type { Entry, History } from './history';

const MAY_COMMIT =
  /^(INSERT|UPDATE|DELETE|MERGE|TRUNCATE|CALL|EXECUTE|BEGIN|REPLACE|ALTER|CREATE (OR REPLACE )?TABLE)\b/;

/** Turns the events of one run into entries of the history. */
export class RunRecorder {
  /** Until the first statement starts, it stands for the run as a whole. */
  private entry: Entry;
  /** Those of this run so far. */
  readonly entries: Entry[];
  /** Resolves once those of the last statement have been looked for. */
  effectsFound = Promise.resolve();
  private readonly cluster?: string;
  private readonly warehouses: string[];
  private hasStarted = false;
  private hasShownRows = false;
  private startedAt = 0;

  constructor(
    private readonly history: History,
    private readonly document: vscode.TextDocument,
    private readonly stop: () => void,
    request: Omit<SqlRequest, 'session'>,
  ) {
    const cluster = (this.cluster = request.gateway?.name);
    this.warehouses = cluster ? [] : warehousesOf(request);
    const sql = t('Starting {0}', path.basename(document.fileName));
    this.entry = history.add({ document, stop, cluster, line: 1, sql, startsRun: true });
    this.entries = [this.entry];
    history.select(this.entry);
  }

  record(event: RunEvent): void {
    switch (event.type) {
      case 'statement': {
        const { document, stop, cluster } = this;
        const { line, sql } = event;
        if (this.hasStarted)
          this.entries.push((this.entry = this.history.add({ document, stop, cluster, line, sql, startsRun: false })));
        Object.assign(this.entry, { line, sql, engine: event.engine });
        [this.hasStarted, this.startedAt] = [true, Date.now()];
        // Rows are what the user came for, so a later DDL statement does not take their place.
        if (!this.hasShownRows) this.history.select(this.entry);
        break;
      }
      case 'columns':
        this.entry.result = new Result(event.columns, event.isStreaming);
        this.hasShownRows = true;
        this.history.select(this.entry);
        break;
      case 'rows':
        this.entry.result?.add(event.rows);
        break;
      case 'job':
        this.follow(event.job, this.entry);
        break;
      case 'notice':
        this.entry.notices.push(event.text);
        break;
      case 'expectedError':
        this.entry.error = event.error;
        break;
      case 'done':
        if (!this.entry.job) Object.assign(this.entry, { state: 'done', elapsedMs: event.elapsedMs });
        this.effectsFound = this.findEffects(this.entry, this.startedAt);
        break;
      case 'output':
    }
    this.history.emit('change');
  }

  end(outcome?: 'stopped' | LakelabError): void {
    if (this.entry.state === 'running' && !this.entry.job) this.settle(this.entry, outcome);
  }

  private follow(job: Job, entry: Entry): void {
    entry.job = job;
    entry.stop = () => void job.cancel();
    const { startedAt } = this;
    void job.ended.then(() => {
      void this.findEffects(entry, startedAt);
      entry.elapsedMs = Date.now() - job.startedAt.getTime();
      this.settle(entry, job.state === 'CANCELED' ? 'stopped' : job.error);
    });
  }

  /** From the tables' folders, while the next statement is already running. */
  private async findEffects(entry: Entry, from: number): Promise<void> {
    if (!MAY_COMMIT.test(opening(entry.sql))) return;
    const to = Date.now();
    await setImmediate();
    const { effectsOf } = await import('../../server/tables/views/effects');
    entry.effects = attempt([], entry.sql, () => effectsOf(entry.sql, this.warehouses, [from, to])) ?? [];
    this.history.emit('change');
  }

  private settle(entry: Entry, outcome?: 'stopped' | LakelabError): void {
    if (typeof outcome === 'object') {
      Object.assign(entry, { state: 'failed', error: outcome });
      this.history.select(entry);
    } else {
      entry.state = outcome ?? 'done';
      this.history.emit('change');
    }
  }
}
