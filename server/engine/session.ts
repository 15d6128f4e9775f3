import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import { cancellation } from '../common/errors';
import { isAlreadyExists, statementError, unclosedStatementSet } from '../failures/statementError';
import { onlyEnsuresExistence } from '../sql/ifNotExists';
import { isQuery, onlyWrites } from '../sql/kinds';
import { harmlessCreates } from '../sql/missingObjects';
import type { Statement } from '../sql/split';
import { opening, tidied } from '../sql/tokens';
import { TrinoSession } from '../trino/session';
import type { Beginning } from './checkpoints';
import { hidingSecrets, readCursor } from './cursor';
import type { Job } from './job';
import { showJobs, stopJob } from './jobCommands';
import type { Outcome } from './protocol';
import { RemoteSession } from './remoteSession';
import type { SqlRun } from './run';
import { Settings, type StatementKind } from './settings';
import { textForFlink } from './statementText';
import { showTable } from './textTable';

const SHOWS_OPTIONS = /^(SHOW CREATE|EXPLAIN|DESC(RIBE)? CATALOG)\b/;
const MAY_SET_UP = /^(SET|RESET|USE|CREATE|ALTER|DROP|ADD|LOAD|UNLOAD)\b/;
/** Were one of these to fail unseen, later statements would quietly mean something else. */
const MUST_SET_UP = /^(SET|RESET|USE|CREATE CATALOG)\b/;

interface Manner {
  /** Skip it unless all that it changes is the session. */
  restoring?: boolean;
  extraSettings?: Record<string, string>;
  onJob?: (job: Job) => void;
}

/** The catalogs, temporary objects and SET values of one file. It outlives any one engine. */
export class Session {
  readonly variables = new Map<string, string>();
  readonly trino = new TrinoSession();
  private readonly sources = new Map<string, unknown>();
  private settings = new Settings();
  /** What a new JVM must be told to be where the last one was. */
  private history: Statement[] = [];
  private readonly seen = new Set<string>();
  private readonly turn = new Mutex();
  private remote?: RemoteSession;

  /** False if the statement ends the script, as QUIT does. */
  async run(statement: Statement, run: SqlRun, begin?: () => Beginning): Promise<boolean> {
    run.jvm.secrets.learn(statement.text);
    const sql = run.jvm.secrets.hide(tidied(statement.text));
    await run.emit({ type: 'statement', line: statement.line, sql, engine: 'flink' });
    const startedAt = performance.now();
    const jobs: Job[] = [];
    const beginning = this.settings.leavesCheckpointsToUs ? begin?.() : undefined;
    const onJob = (job: Job) => {
      beginning?.follow(job);
      job.origin = { file: run.file, line: statement.line, column: statement.column };
      jobs.push(job);
    };
    try {
      const outcome = await this.turn.runExclusive(() =>
        this.execute(statement, run, { onJob, extraSettings: beginning?.settings }),
      );
      // Outside the turn: a streaming query may be read for ever, while the file runs other statements.
      await this.present(outcome, statement, jobs, run);
      await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
      return outcome.kind !== 'quit';
    } catch (error) {
      run.signal.throwIfAborted();
      if (jobs.some(({ state }) => state === 'CANCELED')) throw cancellation();
      throw statementError(error, statement, run);
    }
  }

  /** Runs those of the statements above a selection that set up the session and have not run yet. None writes data. */
  async catchUp(earlier: Statement[], run: SqlRun): Promise<void> {
    const lines: number[] = [];
    // Debug is often the first thing that is pressed in a file, before its tables exist.
    const toCreate = harmlessCreates(run.debugging ? earlier : []);
    for (const statement of earlier.filter(({ text }) => MAY_SET_UP.test(opening(text)) && !this.seen.has(text))) {
      run.jvm.secrets.learn(statement.text);
      try {
        const creates = toCreate.has(statement);
        const outcome = await this.turn.runExclusive(() => this.execute(statement, run, { restoring: !creates }));
        if (creates || outcome.kind !== 'done' || outcome.shapesSession) lines.push(statement.line);
      } catch (error) {
        run.signal.throwIfAborted();
        if (MUST_SET_UP.test(opening(statement.text)) && !isAlreadyExists(error))
          throw statementError(error, statement, run);
      }
    }
    if (lines.length > 0)
      await run.emit({ type: 'notice', text: t('Set up from the lines above first: {0}', lines.join(', ')) });
  }

  /**
   * A catalog or table that was made with the old value is made again. So it is if the value has a new `source`:
   * a Fluss that has restarted has its old address, but its tablet server has not, and a catalog remembers that one.
   */
  define(name: string, value: string, source: unknown = value): void {
    const old = this.sources.get(name) ?? source;
    if (old !== source && this.history.some(({ text }) => text.includes(`\${${name}}`))) this.detach();
    this.variables.set(name, value);
    this.sources.set(name, source);
  }

  /** Lets go of the JVM's half. The next statement builds it anew. */
  detach(): void {
    this.remote?.close();
    this.remote = undefined;
  }

  private async execute(statement: Statement, run: SqlRun, manner: Manner): Promise<Outcome> {
    if (statement.isUnclosed) throw unclosedStatementSet();
    const remote = await this.attach(run);
    const send = () => this.send(remote, statement, run, manner);
    const outcome = await send().catch((error: unknown): Outcome | Promise<Outcome> => {
      // Another window has made it between the catalog's look and its write.
      if (isAlreadyExists(error) && onlyEnsuresExistence(statement)) return send();
      if (!isAlreadyExists(error) || !(run.debugging?.isRestart || this.stillHolds(statement))) throw error;
      return { kind: 'done', shapesSession: false };
    });
    if (outcome.kind === 'done' && outcome.shapesSession) this.history.push(statement);
    if (outcome.kind === 'reset') this.adopt(this.settings.without(outcome.key));
    if (outcome.kind === 'set') {
      const changed = this.settings.with(outcome.key, outcome.value);
      await remote.execute({ settings: changed.forFlink(run.jvm), statements: [] }, run.signal);
      this.adopt(changed);
    }
    if (MAY_SET_UP.test(opening(statement.text))) this.seen.add(statement.text);
    return outcome;
  }

  /** Flink decides by the mode whether a column is a time attribute, once, when it creates the table. */
  private adopt(settings: Settings): void {
    const changesMode = settings.isStreaming !== this.settings.isStreaming;
    if (changesMode && this.history.some(({ text }) => /\bWATERMARK\b/i.test(text))) this.detach();
    this.settings = settings;
  }

  /** Running a CREATE again, unchanged, asks for nothing that is not so, unless its object may have changed since. */
  private stillHolds(statement: Statement): boolean {
    const since = this.history.findLastIndex(({ text }) => /^(DROP|ALTER)\b/.test(opening(text)));
    return this.history.slice(since + 1).some(({ text }) => text === statement.text);
  }

  private async send(remote: RemoteSession, statement: Statement, run: SqlRun, manner: Manner) {
    const { restoring, onJob, extraSettings } = manner;
    const parts = statement.members ?? [statement];
    const settings = this.settings.forFlink(run.jvm, kindOf(statement), extraSettings);
    const statements = parts.map(({ text }) => textForFlink(text, run));
    const outcome = await remote.execute(
      { settings, statements, asSet: !!statement.members, restoring },
      run.signal,
      onJob,
    );
    if (outcome.kind === 'rejected') throw statementError(outcome, parts[outcome.index] ?? statement, run);
    return outcome;
  }

  private async attach(run: SqlRun): Promise<RemoteSession> {
    if (this.remote?.jvm === run.jvm && !this.remote.isClosed) return this.remote;
    this.detach();
    const remote = new RemoteSession(run.jvm);
    // A new JVM gets the SET values without their statements.
    for (const text of this.seen) run.jvm.secrets.learn(text);
    try {
      for (const statement of [...this.history]) await this.restore(remote, statement, run);
    } catch (error) {
      remote.close();
      throw error;
    }
    return (this.remote = remote);
  }

  private async restore(remote: RemoteSession, statement: Statement, run: SqlRun): Promise<void> {
    run.jvm.secrets.learn(statement.text);
    try {
      await this.send(remote, statement, run, { restoring: true });
    } catch (error) {
      run.signal.throwIfAborted();
      if (run.jvm.death) throw run.jvm.death;
      // A view whose table has gone is simply lost. What is forgotten runs again as the file says it by then.
      const isNeeded = MUST_SET_UP.test(opening(statement.text));
      const forgotten = this.history.splice(this.history.indexOf(statement), isNeeded ? Infinity : 1);
      for (const { text } of forgotten) this.seen.delete(text);
      if (isNeeded) throw statementError(error, statement, run);
    }
  }

  private async present(outcome: Outcome, statement: Statement, jobs: Job[], run: SqlRun): Promise<void> {
    switch (outcome.kind) {
      case 'rows': {
        const words = opening(statement.text);
        // A procedure's rows do not come from its job, which may run on.
        const [queries, others] = words.startsWith('CALL ') ? [[], jobs] : [jobs, []];
        const isStreaming = this.settings.isStreaming && queries.length > 0;
        await run.emit({ type: 'columns', columns: outcome.columns, isStreaming });
        await readCursor(outcome.cursor, queries, SHOWS_OPTIONS.test(words) ? hidingSecrets(run) : run);
        for (const job of others) await this.follow(job, statement, run);
        return;
      }
      case 'showSettings': {
        const pairs = Object.entries(this.settings.forFlink(run.jvm)).sort();
        return showTable(
          ['key', 'value'],
          pairs.map(([key, value]) => [key, run.jvm.secrets.hideValue(key, value)]),
          run,
        );
      }
      case 'showJobs':
        return showJobs(outcome.job, run);
      case 'stopJob':
        return stopJob(outcome, this.settings.savepointFolder(run.workspace), run);
      default:
        for (const job of jobs) await this.follow(job, statement, run);
    }
  }

  private async follow(job: Job, statement: Statement, run: SqlRun): Promise<void> {
    // In streaming mode too, the next statement expects to find the rows of an INSERT … VALUES.
    if (job.isRunning && onlyWrites(statement)) await job.endedOrCancelledBy(run.signal);
    if (job.error) throw job.error;
    if (job.state === 'CANCELED') throw cancellation();
    if (job.isRunning) await run.emit({ type: 'job', job });
  }
}

function kindOf(statement: Statement): StatementKind {
  if (isQuery(statement)) return 'query';
  return opening(statement.text).startsWith('INSERT ') && onlyWrites(statement) ? 'insertOfValues' : 'other';
}
