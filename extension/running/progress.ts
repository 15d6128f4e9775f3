import * as vscode from 'vscode';
import type { Task } from '../../server/common/task';
import { withoutLinks } from '../remedies';

/** Work that is over sooner needs no notification. */
const QUIET_MS = 800;

/** A task that shows what it reports in a notification, which can cancel it. */
export class ProgressTask implements Task {
  private text = '';
  private opening?: NodeJS.Timeout;
  private shown?: { progress: vscode.Progress<{ message: string }>; close: () => void };

  constructor(private readonly stop = new AbortController()) {}

  get signal(): AbortSignal {
    return this.stop.signal;
  }

  report(text: string): void {
    this.text = withoutLinks(text);
    this.shown?.progress.report({ message: this.text });
    this.opening ??= setTimeout(() => this.open(), QUIET_MS);
  }

  /** Until the next report. */
  hide(): void {
    clearTimeout(this.opening);
    this.shown?.close();
    this.opening = this.shown = undefined;
  }

  private open(): void {
    const options = { location: vscode.ProgressLocation.Notification, title: 'Lakelab', cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => this.stop.abort());
      progress.report({ message: this.text });
      return new Promise<void>((close) => (this.shown = { progress, close }));
    });
  }
}
