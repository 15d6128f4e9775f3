import * as vscode from 'vscode';
import { asLakelabError, isCancellation } from '../../server/common/errors';
import { silentTask } from '../../server/common/task';
import type { Role } from '../../server/engine/engine';
import type { Lab } from '../../server/lab';
import type { FlinkDocuments } from '../documents';
import { Owner } from '../owner';
import type { Logs } from '../views/logs';
import { ProgressTask } from './progress';

/** Fetches the jars and starts an engine while the user is still reading or typing. */
export class Preparation extends Owner {
  private readonly resolving = new Map<vscode.TextDocument, { stop: AbortController; done: Promise<unknown> }>();
  /** The user has cancelled a download, so only a run starts another. */
  private isDeclined = false;

  constructor(
    private readonly lab: Lab,
    private readonly documents: FlinkDocuments,
    private readonly logs: Logs,
  ) {
    super();
    const prepareActive = () => documents.active && this.expect(documents.active, 'run');
    this.own(documents.onDidChangeActive(prepareActive));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(prepareActive));
    setImmediate(prepareActive);
  }

  /** Prepares for what the user has not asked for yet, if they let us. */
  expect(document: vscode.TextDocument, role: Role): void {
    const isWanted = vscode.workspace.getConfiguration('lakelab').get<boolean>('engine.startOnOpen');
    if (isWanted && !this.isDeclined) void this.prepare(document, role);
  }

  /** A run waits for a download that is under way, and shares its progress and its Cancel button. */
  async join(document: vscode.TextDocument, signal: AbortSignal): Promise<void> {
    const { stop, done } = this.resolving.get(document) ?? {};
    const cancel = () => stop?.abort();
    signal.addEventListener('abort', cancel);
    await done?.catch(() => undefined);
    signal.removeEventListener('abort', cancel);
    stop?.signal.throwIfAborted();
  }

  /** Never rejects: a run will meet the same failure, and can report it to someone who has asked. */
  async prepare(document: vscode.TextDocument, role: Role = 'run'): Promise<void> {
    if (!vscode.workspace.isTrusted || this.resolving.has(document)) return;
    const source = this.documents.sourceOf(document);
    if (source.gateway) return;
    const stop = new AbortController();
    const task = new ProgressTask(stop);
    const done = this.lab.runtimeFor(source, task).finally(() => {
      task.hide();
      this.resolving.delete(document);
    });
    this.resolving.set(document, { stop, done });
    try {
      await this.lab.prepare(await done, source, silentTask(), role);
    } catch (error) {
      if (isCancellation(error)) this.isDeclined = true;
      else this.logs.note(asLakelabError(error).message);
    }
  }
}
