import * as vscode from 'vscode';
import { translations } from '../localise';
import { Owner } from '../owner';
import { receive } from '../results/actions';
import { type Entry, History } from '../results/history';
import { PacedDrawing } from '../results/pacedDrawing';
import { detailOf } from '../results/screen';
import type { TextPages } from '../views/textPages';
import { ASK_FOR_TRANSLATIONS, type CellMessage, type CellScreen } from '../webview/notebook/messages';

const RENDERER = 'lakelab-results';
const MIME = 'application/x-lakelab-results';

interface Received {
  editor: vscode.NotebookEditor;
  message: CellMessage | typeof ASK_FOR_TRANSLATIONS;
}

/** What cells show. An output holds only a number, and its renderer is sent the rows in sight, as the panel is. */
export class CellOutputs extends Owner {
  readonly history = new History();
  private readonly runs = new Map<number, { entries: Entry[]; sent?: string }>();
  private readonly messaging = vscode.notebooks.createRendererMessaging(RENDERER);
  private readonly drawing = new PacedDrawing(() => this.draw());
  private lastRun = 0;

  constructor(pages: TextPages) {
    super();
    this.history.on('change', this.drawing.soon);
    this.own(
      this.messaging.onDidReceiveMessage(({ editor, message }: Received) => {
        if (message === ASK_FOR_TRANSLATIONS) {
          if (translations) void this.messaging.postMessage({ translations }, editor);
          return;
        }
        receive(message, this.history, pages);
        const run = this.runs.get(message.run);
        if (run) run.sent = undefined;
        this.drawing.now();
      }),
    );
  }

  /** Gives the cell an output as soon as there is something to show. The list may grow while the work lasts. */
  async showDuring<T>(execution: vscode.NotebookCellExecution, entries: Entry[], work: () => Promise<T>): Promise<T> {
    const id = ++this.lastRun;
    let shown: Thenable<void> | undefined;
    const show = () => {
      if (shown || !entries.some(hasSomethingToShow)) return;
      this.runs.set(id, { entries });
      shown = execution.replaceOutput(new vscode.NotebookCellOutput([vscode.NotebookCellOutputItem.json(id, MIME)]));
    };
    await execution.clearOutput();
    this.history.on('change', show);
    const result = await work().finally(() => this.history.off('change', show));
    await shown;
    return result;
  }

  private draw(): void {
    for (const [id, run] of this.runs) {
      const kept = run.entries.filter((entry) => this.history.entries.includes(entry));
      if (kept.length === 0) this.runs.delete(id);
      const screen: CellScreen = { run: id, details: kept.filter(hasSomethingToShow).map(detailOf) };
      const text = JSON.stringify(screen);
      if (text !== run.sent) void this.messaging.postMessage(screen);
      run.sent = text;
    }
  }
}

/** The cell's own tick says that a CREATE has worked. */
const hasSomethingToShow = ({ result, error, job, effects }: Entry) => Boolean(result ?? error ?? job ?? effects[0]);
