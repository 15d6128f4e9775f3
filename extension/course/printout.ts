import * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';

const { NotebookCellOutput: Output, NotebookCellOutputItem: Item } = vscode;

/** What a program prints, as the output of its cell. */
export class Printout {
  /** Settles when the cell has all that was added. */
  shown: Thenable<void>;
  private output?: vscode.NotebookCellOutput;
  private readonly texts = { stdout: '', stderr: '' };

  constructor(private readonly execution: vscode.NotebookCellExecution) {
    this.shown = execution.clearOutput();
  }

  add(stream: 'stdout' | 'stderr', text: string): void {
    this.texts[stream] += text;
    const item = Item.stdout(text);
    this.shown = this.output
      ? this.execution.appendOutputItems(item, this.output)
      : this.execution.replaceOutput((this.output = new Output([item])));
  }

  /** The cause goes above Java's trace, which is longer than the screen. */
  fail({ code, message }: LakelabError): void {
    const { stdout, stderr } = this.texts;
    const items = [stdout && Item.stdout(stdout), Item.error({ name: code, message }), stderr && Item.stdout(stderr)];
    this.shown = this.execution.replaceOutput(items.flatMap((item) => (item ? new Output([item]) : [])));
  }
}
