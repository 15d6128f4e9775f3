import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import * as vscode from 'vscode';
import { asLakelabError, isCancellation, LakelabError } from '../../server/common/errors';
import { LineIndex } from '../../server/common/text';
import type { RunEvent } from '../../server/engine/run';
import { isProgramCell } from '../../server/labs/programs';
import type { Context } from '../context';
import { runProgramCell } from '../course/programCell';
import { Owner } from '../owner';
import { RunRecorder } from '../results/runRecorder';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';
import { CellOutputs } from './outputs';
import { NOTEBOOK, scriptOf } from './serializer';

/** Runs the cells of notebooks. A cell is a selection of its file, so it has the file's session. */
export class CellRuns extends Owner {
  private readonly controller = this.own(vscode.notebooks.createNotebookController('lakelab', NOTEBOOK, 'Flink'));
  private readonly outputs: CellOutputs;
  private readonly turns = new WeakMap<vscode.NotebookDocument, Mutex>();
  private readonly cellsRun = new WeakMap<vscode.NotebookDocument, number>();

  constructor(private readonly context: Context) {
    super();
    this.outputs = this.own(new CellOutputs(context.pages));
    Object.assign(this.controller, { supportedLanguages: ['flinksql'], supportsExecutionOrder: true });
    // One controller serves every notebook, so once there are clusters the cells say where they run.
    const name = () => (this.controller.label = context.connections.all.length > 0 ? 'Flink' : t('Embedded Flink'));
    this.own(context.connections.onDidChange(name));
    name();
    this.controller.executeHandler = (cells, notebook) => this.runAll(cells, notebook);
  }

  /** A failure ends those that were asked for with it. */
  private async runAll(cells: vscode.NotebookCell[], notebook: vscode.NotebookDocument): Promise<void> {
    const executions = cells.map((cell) => this.controller.createNotebookCellExecution(cell));
    const turn = this.turns.get(notebook) ?? new Mutex();
    this.turns.set(notebook, turn);
    await turn.runExclusive(async () => {
      let isGoingOn = true;
      for (const execution of executions) {
        if (isGoingOn && !execution.token.isCancellationRequested) isGoingOn = await this.run(execution);
        else execution.end(undefined);
      }
    });
  }

  private async run(execution: vscode.NotebookCellExecution): Promise<boolean> {
    const { lab, documents, course } = this.context;
    const { notebook, document, index } = execution.cell;
    const stop = new AbortController();
    execution.token.onCancellationRequested(() => stop.abort());
    execution.executionOrder = (this.cellsRun.get(notebook) ?? 0) + 1;
    this.cellsRun.set(notebook, execution.executionOrder);
    execution.start(Date.now());
    if (isProgramCell(document.getText())) return runProgramCell(this.context, execution, stop);
    const task = new ProgressTask(stop);
    const source = documents.sourceOf(document);
    const recorder = new RunRecorder(this.outputs.history, document, () => stop.abort(), source);

    const { text, spans } = scriptOf(notebook);
    const span = spans[index] ?? { start: 0, end: 0 };
    const linesAbove = new LineIndex(text).positionAt(span.start).line - 1;
    const listener = (event: RunEvent) => {
      task.hide();
      recorder.record(event.type === 'statement' ? { ...event, line: event.line - linesAbove } : event);
    };
    const run = async () => {
      requireTrust();
      await lab.runSql({ ...source, text, span, session: notebook.uri.toString() }, listener, task);
      course.noteRun(execution.cell);
      return undefined;
    };
    const outcome = await this.outputs.showDuring(execution, recorder.entries, async () => {
      const ending = await run().catch((thrown: unknown) =>
        isCancellation(thrown) ? 'stopped' : inCell(asLakelabError(thrown), linesAbove),
      );
      task.hide();
      recorder.end(ending);
      await recorder.effectsFound;
      return ending;
    });
    execution.end(outcome === 'stopped' ? undefined : !outcome, Date.now());
    return !outcome;
  }
}

function inCell({ code, message, facts }: LakelabError, linesAbove: number): LakelabError {
  const { line = 0, column } = facts.place ?? {};
  return new LakelabError(code, message, {
    ...facts,
    place: line > linesAbove ? { line: line - linesAbove, column } : undefined,
  });
}
