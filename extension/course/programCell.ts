import path from 'node:path';
import * as vscode from 'vscode';
import { asLakelabError, isCancellation } from '../../server/common/errors';
import type { RunListener } from '../../server/engine/run';
import { programIn, runProgram } from '../../server/labs/programs';
import type { Context } from '../context';
import { configurationFor, hasBreakpoints } from '../debugging/configurations';
import { scriptOf } from '../notebook/serializer';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';
import { Printout } from './printout';

const folderOf = ({ notebook }: vscode.NotebookCell) => path.dirname(notebook.uri.fsPath);

function programOf(cell: vscode.NotebookCell): string {
  const { text, spans } = scriptOf(cell.notebook);
  return programIn(text, spans[cell.index] ?? { start: 0, end: 0 }, folderOf(cell));
}

/** What the program prints is the cell's output. Whether it has succeeded. */
export async function runProgramCell(
  context: Context,
  execution: vscode.NotebookCellExecution,
  stop: AbortController,
): Promise<boolean> {
  const { cell } = execution;
  const task = new ProgressTask(stop);
  const printout = new Printout(execution);
  const show: RunListener = (event) => {
    task.hide();
    if (event.type === 'output') printout.add(event.stream, event.text);
  };
  let hasSucceeded: boolean | undefined;
  try {
    requireTrust();
    context.problems.clear(cell.document.uri);
    // Maven and the program read their files from disk.
    await vscode.workspace.saveAll(false);
    await runProgram(context.lab, programOf(cell), folderOf(cell), show, task);
    context.course.noteRun(cell);
    hasSucceeded = true;
  } catch (thrown) {
    if (!isCancellation(thrown)) {
      const error = asLakelabError(thrown);
      printout.fail(error);
      void context.problems.show(error, cell.document);
      hasSucceeded = false;
    }
  }
  task.hide();
  await printout.shown;
  execution.end(hasSucceeded, Date.now());
  return hasSucceeded === true;
}

/** Without a breakpoint, it stops where the program starts. */
export async function debugProgramCell(cell: vscode.NotebookCell): Promise<void> {
  const file = programOf(cell);
  await vscode.debug.startDebugging(undefined, {
    ...configurationFor(vscode.Uri.file(file)),
    cwd: folderOf(cell),
    stopAt: hasBreakpoints() ? undefined : [`${path.parse(file).name}#main`],
  });
}
