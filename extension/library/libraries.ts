import * as vscode from 'vscode';
import type { Task } from '../../server/common/task';
import type { Lab, Source } from '../../server/lab';
import { type Library, libraryOf } from '../../server/sources/library';
import type { Runtime } from '../../server/toolchain/runtime';
import type { FlinkDocuments } from '../documents';
import { Owner } from '../owner';
import { ProgressTask } from '../running/progress';
import { readCheckouts } from '../settings';
import { requireTrust } from '../trust';

/** Decides whose classes the user means. */
export class Libraries extends Owner {
  /** That of the file that was last run or prepared. A log, a trace or a library file most often came from it. */
  private latest?: Runtime;

  constructor(
    private readonly lab: Lab,
    private readonly documents: FlinkDocuments,
  ) {
    super();
    lab.on('resolved', (_, runtime) => (this.latest = runtime));
    this.own(
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('lakelab')) this.latest = undefined;
      }),
    );
  }

  /** Shows the progress of what takes long, with a button that cancels it. */
  async use<T>(work: (library: Library, task: Task) => Promise<T>): Promise<T> {
    const task = new ProgressTask();
    try {
      return await work(await this.current(task), task);
    } finally {
      task.hide();
    }
  }

  /** Of the Flink file in front; else of the latest one; else of the built-in stack. */
  async current(task: Task): Promise<Library> {
    requireTrust();
    const { active } = this.documents;
    const source: Source = active ? this.documents.sourceOf(active) : { language: 'sql', text: '', workspace: '' };
    const runtime = (!active && this.latest) || (await this.lab.runtimeFor(source, task));
    return libraryOf(runtime, readCheckouts());
  }
}
