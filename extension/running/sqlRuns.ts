import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { asLakelabError, exitCodeFor, isCancellation, type LakelabError } from '../../server/common/errors';
import { controllerUnder } from '../../server/common/task';
import type { Job } from '../../server/engine/job';
import type { RunEvent } from '../../server/engine/run';
import type { SqlRequest } from '../../server/lab';
import type { Context } from '../context';
import { fileInFront } from '../gateway/connections';
import { isPom } from '../languageClient';
import { Owner } from '../owner';
import { RunRecorder } from '../results/runRecorder';
import { requireTrust } from '../trust';
import { ProgressTask } from './progress';

/** A run, or a streaming write that has outlived its run. */
interface Activity {
  uri: string;
  /** The name of the real cluster that it is on. */
  cluster?: string;
  stop(): void;
  ended: Promise<unknown>;
}

/** Runs the SQL of documents, and shows what comes of it. */
export class SqlRuns extends Owner {
  private readonly activities = new Set<Activity>();
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly context: Omit<Context, 'sqlRuns' | 'mainRuns'>) {
    super();
    // A change of language looks like a close, but for this flag.
    this.own(vscode.workspace.onDidCloseTextDocument(({ uri, isClosed }) => isClosed && this.forgetIfUntitled(uri)));
  }

  isRunning(uri?: vscode.Uri): boolean {
    return this.activitiesOf(uri).length > 0;
  }

  /** Without a document, those of all. But on a real cluster, only those of the file in front. */
  stop(uri?: vscode.Uri): Promise<void> {
    return stopAll(this.activitiesOf(uri));
  }

  /** The whole file takes the place of what it still has running. A part of it runs beside that. Gives an exit code. */
  async run(document: vscode.TextDocument, wish: Partial<SqlRequest> = {}, signal?: AbortSignal): Promise<number> {
    requireTrust();
    const stop = controllerUnder(signal);
    const cluster = this.context.connections.of(document.uri)?.name;
    // Trying a file out embedded must not end its job on a cluster, nor must a debug run, which is refused there.
    const isReplacing = !wish.span && !(cluster && wish.debugging);
    const replaced = this.activitiesOf(document.uri).filter((each) => isReplacing && each.cluster === cluster);
    const ended = this.execute(document, wish, stop, stopAll(replaced));
    this.track(document, { cluster, stop: () => stop.abort(), ended });
    return ended;
  }

  private async execute(
    document: vscode.TextDocument,
    wish: Partial<SqlRequest>,
    stop: AbortController,
    earlier: Promise<void>,
  ): Promise<number> {
    const { lab, documents, history, panel, preparation, problems } = this.context;
    const request = { ...documents.sourceOf(document), session: document.uri.toString(), ...wish };
    const task = new ProgressTask(stop);
    const recorder = new RunRecorder(history, document, () => stop.abort(), request);
    const isOfLastRun = ({ isRunning, isQuery, origin, cluster }: Job) =>
      isRunning && !isQuery && origin?.file === request.file && cluster === request.gateway?.name;
    if (!wish.span && !(request.gateway && wish.debugging) && lab.jobs.some(isOfLastRun)) {
      recorder.record({ type: 'notice', text: t('Stopped the jobs of the last run of this file first.') });
    }
    const listener = (event: RunEvent) => {
      task.hide();
      if (event.type === 'job') this.follow(event.job, document);
      recorder.record(event);
    };
    documents.adopt(document);
    problems.clear(document.uri);
    panel.reveal();
    try {
      await earlier;
      // Maven reads them from disk.
      for (const pom of vscode.workspace.textDocuments.filter((each) => each.isDirty && isPom(each))) await pom.save();
      if (!request.gateway) await preparation.join(document, stop.signal);
      await lab.runSql(request, listener, task);
      recorder.end();
      if (!wish.debugging) void preparation.prepare(document);
      return 0;
    } catch (thrown) {
      const error = isCancellation(thrown) ? undefined : asLakelabError(thrown);
      recorder.end(error ?? 'stopped');
      if (error) this.report(error, document, request.gateway?.name);
      return exitCodeFor(thrown);
    } finally {
      task.hide();
    }
  }

  private follow(job: Job, document: vscode.TextDocument): void {
    this.track(document, { cluster: job.cluster, stop: () => void job.cancel(), ended: job.ended });
    void job.ended.then(() => job.error && this.report(job.error, document, job.cluster));
  }

  private report(error: LakelabError, document: vscode.TextDocument, cluster?: string): void {
    void this.context.problems.show(error, document, cluster);
    this.context.panel.reveal();
  }

  private track({ uri }: vscode.TextDocument, what: Omit<Activity, 'uri'>): void {
    const activity = { ...what, uri: uri.toString() };
    this.activities.add(activity);
    this.changed.fire();
    void activity.ended.then(() => {
      this.activities.delete(activity);
      this.changed.fire();
    });
  }

  private activitiesOf(uri?: vscode.Uri): Activity[] {
    const file = (uri ?? fileInFront())?.toString();
    return [...this.activities].filter((activity) => activity.uri === file || (!uri && !activity.cluster));
  }

  /** The next untitled document may get the same name, and must not inherit the catalogs. */
  private forgetIfUntitled(uri: vscode.Uri): void {
    if (uri.scheme === 'untitled' && !this.isRunning(uri)) this.context.lab.closeSession(uri.toString());
  }
}

async function stopAll(activities: Activity[]): Promise<void> {
  for (const activity of activities) activity.stop();
  await Promise.all(activities.map(({ ended }) => ended));
}
