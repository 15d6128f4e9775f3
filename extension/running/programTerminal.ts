import { on } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import * as vscode from 'vscode';

const LONGEST_PROMPT = 500;

/** A terminal for a program's output and input. Ctrl+C in it, or closing it, stops the program. */
export class ProgramTerminal implements vscode.Disposable {
  private readonly screen = new vscode.EventEmitter<string>();
  private readonly keys = new PassThrough();
  private readonly echo = new Writable({
    write: (chunk: Buffer, _, done) => {
      this.draw(chunk.toString());
      done();
    },
  });
  private readonly lineEditor = createInterface({ input: this.keys, output: this.echo, terminal: true, prompt: '' });
  private readonly typedLines = on(this.lineEditor, 'line', { close: ['close'] }) as AsyncIterator<[string], undefined>;
  /** What was written before the editor opened the terminal, which would drop it. */
  private early?: string = '';
  private readonly terminal: vscode.Terminal;

  constructor(name: string, stop: () => void) {
    this.lineEditor.on('SIGINT', stop).on('SIGTSTP', () => undefined);
    this.lineEditor.on('line', () => this.lineEditor.setPrompt(''));
    // After Ctrl+D, the line editor no longer hears Ctrl+C.
    this.lineEditor.on('close', () => this.keys.on('data', (key: Buffer) => key.includes(3) && stop()).resume());
    const pty: vscode.Pseudoterminal = {
      onDidWrite: this.screen.event,
      open: () => {
        this.screen.fire(this.early ?? '');
        this.early = undefined;
      },
      close: stop,
      handleInput: (typed) => this.keys.write(typed),
    };
    this.terminal = vscode.window.createTerminal({ name, pty, iconPath: new vscode.ThemeIcon('play') });
    this.terminal.show(true);
  }

  write(text: string): void {
    this.draw(text);
    // The line editor redraws the whole line, so it must know what the program has put there.
    const line = this.lineEditor.getPrompt() + text;
    this.lineEditor.setPrompt(line.slice(line.lastIndexOf('\n') + 1).slice(-LONGEST_PROMPT));
  }

  /** A line of our own, dim or red, apart from the program's. */
  say(text: string, tone: 'note' | 'error' = 'note'): void {
    this.write(`${this.lineEditor.getPrompt() ? '\n' : ''}\x1b[${tone === 'note' ? 2 : 31}m${text}\x1b[0m\n`);
  }

  /** Nothing after Ctrl+D. */
  async readLine(): Promise<Buffer | undefined> {
    this.terminal.show();
    const { value } = await this.typedLines.next();
    return value && Buffer.from(`${value[0]}\n`);
  }

  dispose(): void {
    this.lineEditor.close();
    this.terminal.dispose();
  }

  private draw(text: string): void {
    const drawn = text.replace(/\r?\n/g, '\r\n');
    if (this.early === undefined) this.screen.fire(drawn);
    else this.early += drawn;
  }
}
