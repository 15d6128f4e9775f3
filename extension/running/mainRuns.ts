import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { asLakelabError, exitCodeFor, isCancellation, type LakelabError } from '../../server/common/errors';
import { controllerUnder } from '../../server/common/task';
import { describeDuration, describeJob } from '../../server/common/wording';
import type { MainRequest } from '../../server/engine/mainRun';
import type { RunEvent } from '../../server/engine/run';
import type { Source } from '../../server/lab';
import type { Context } from '../context';
import { Owner } from '../owner';
import { notifyOf } from '../remedies';
import { requireTrust } from '../trust';
import { ProgramTerminal } from './programTerminal';
import { ProgressTask } from './progress';

type MainWish = Partial<Source & MainRequest>;

interface MainRun {
  terminal: ProgramTerminal;
  stop: AbortController;
  ended: Promise<number>;
  isRunning: boolean;
}

/** Runs Java mains, each file in a terminal that its next run replaces. */
export class MainRuns extends Owner {
  private readonly runs = new Map<string, MainRun>();
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly context: Omit<Context, 'sqlRuns' | 'mainRuns'>) {
    super();
  }

  isRunning(uri?: vscode.Uri): boolean {
    return this.runsOf(uri).some(({ isRunning }) => isRunning);
  }

  /** Without a document, those of all. */
  async stop(uri?: vscode.Uri): Promise<void> {
    const runs = this.runsOf(uri);
    for (const { stop } of runs) stop.abort();
    await Promise.all(runs.map(({ ended }) => ended));
  }

  /** Gives its exit code. */
  async run(document: vscode.TextDocument, wish: MainWish = {}, signal?: AbortSignal): Promise<number> {
    requireTrust();
    const last = this.runs.get(document.uri.toString());
    last?.stop.abort();
    last?.terminal.dispose();
    const stop = controllerUnder(signal);
    const terminal = new ProgramTerminal(path.parse(document.fileName).name, () => stop.abort());
    const ended = Promise.resolve(last?.ended).then(() => this.execute(document, wish, terminal, stop));
    const run = { terminal, stop, ended, isRunning: true };
    this.runs.set(document.uri.toString(), run);
    this.changed.fire();
    const exitCode = await ended;
    run.isRunning = false;
    this.changed.fire();
    return exitCode;
  }

  private async execute(
    document: vscode.TextDocument,
    wish: MainWish,
    terminal: ProgramTerminal,
    stop: AbortController,
  ): Promise<number> {
    const { lab, documents, preparation, problems } = this.context;
    const task = new ProgressTask(stop);
    const hideProgress = () => task.hide();
    const listener = (event: RunEvent) => {
      hideProgress();
      if (event.type === 'output') terminal.write(event.text);
      if (event.type === 'notice') terminal.say(event.text);
      if (event.type === 'job') terminal.say(describeJob(event.job));
    };
    const fail = (error: LakelabError) => {
      terminal.say(error.message, 'error');
      void problems.show(error, document);
      void notifyOf(error, document);
    };
    documents.adopt(document);
    problems.clear(document.uri);
    terminal.say(t('Running {0}', path.basename(document.fileName)));
    try {
      // Maven and javac read the other files from disk.
      await vscode.workspace.saveAll(false);
      await preparation.join(document, stop.signal);
      const source = documents.sourceOf(document);
      const file = source.file ?? path.join(source.workspace, `${document.fileName}.java`);
      const startedAt = Date.now();
      const request = { ...source, file, ...wish, readInput: () => terminal.readLine() };
      const { exitCode, error } = await lab.runMain(request, listener, task);
      if (error) fail(error);
      terminal.say(t('Ended with exit code {0} ({1})', exitCode, describeDuration(Date.now() - startedAt)));
      void preparation.prepare(document);
      return exitCode;
    } catch (thrown) {
      if (isCancellation(thrown)) terminal.say(t('Stopped'));
      else fail(asLakelabError(thrown));
      return exitCodeFor(thrown);
    } finally {
      hideProgress();
    }
  }

  private runsOf(uri?: vscode.Uri): MainRun[] {
    return [...this.runs].filter(([key]) => !uri || key === uri.toString()).map(([, run]) => run);
  }
}
