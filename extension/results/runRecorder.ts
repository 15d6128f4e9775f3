import { t } from '@vscode/l10n';
import path from 'node:path';
import type * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';
import type { Job } from '../../server/engine/job';
import type { RunEvent } from '../../server/engine/run';
import { Result } from '../../server/results/result';
import type { Entry, History } from './history';

/** Turns the events of one run into entries of the history. */
export class RunRecorder {
  /** Until the first statement starts, it stands for the run as a whole. */
  private entry: Entry;
  /** Those of this run so far. */
  readonly entries: Entry[];
  private hasStarted = false;
  private hasShownRows = false;

  constructor(
    private readonly history: History,
    private readonly document: vscode.TextDocument,
    private readonly stop: () => void,
  ) {
    const sql = t('Starting {0}', path.basename(document.fileName));
    this.entry = history.add({ document, stop, line: 1, sql, startsRun: true });
    this.entries = [this.entry];
    history.select(this.entry);
  }

  record(event: RunEvent): void {
    switch (event.type) {
      case 'statement': {
        const { document, stop } = this;
        const { line, sql } = event;
        if (this.hasStarted)
          this.entries.push((this.entry = this.history.add({ document, stop, line, sql, startsRun: false })));
        else Object.assign(this.entry, { line, sql });
        this.hasStarted = true;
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
    void job.ended.then(() => {
      entry.elapsedMs = Date.now() - job.startedAt.getTime();
      this.settle(entry, job.state === 'CANCELED' ? 'stopped' : job.error);
    });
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
