import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Lab } from '../../server/lab';
import { Owner } from '../owner';

/** Two output channels: Paimon's and Flink's log, and what SQL jobs print. */
export class Logs extends Owner {
  private log?: vscode.OutputChannel;
  private printed?: vscode.OutputChannel;

  constructor(lab: Lab) {
    super();
    lab.on('log', (line) => this.note(line));
    lab.on('output', (_, text) => {
      if (!this.printed) {
        this.printed = this.own(vscode.window.createOutputChannel(t('Lakelab: Printed Rows')));
        this.printed.show(true);
      }
      this.printed.append(text);
    });
  }

  note(line: string): void {
    this.channel.appendLine(line);
  }

  show(): void {
    this.channel.show(true);
  }

  private get channel(): vscode.OutputChannel {
    return (this.log ??= this.own(vscode.window.createOutputChannel(t('Lakelab: Paimon Log'), 'log')));
  }
}
