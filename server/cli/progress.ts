import createSpinner from 'yocto-spinner';

const PLAIN_LINE_EVERY_MS = 2000;

/** What we say on standard error: a spinner in a terminal, and now and then a line elsewhere. */
export class Progress {
  private readonly spinner = process.stderr.isTTY ? createSpinner({ handleSignals: false }) : undefined;
  private lastLineAt = -Infinity;

  show(text: string): void {
    if (this.spinner) {
      this.spinner.start().text = text;
    } else if (performance.now() - this.lastLineAt > PLAIN_LINE_EVERY_MS) {
      this.lastLineAt = performance.now();
      this.note(text);
    }
  }

  /** Only in a terminal. */
  spin(text: string): void {
    if (this.spinner) this.show(text);
  }

  note(line: string): void {
    this.clear();
    process.stderr.write(`${line}\n`);
  }

  clear(): void {
    this.spinner?.stop();
  }
}
