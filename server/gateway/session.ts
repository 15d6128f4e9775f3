import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import { cancellation, isCancellation } from '../common/errors';
import type { Secrets } from '../common/secrets';
import { isAlreadyExists, unclosedStatementSet } from '../failures/statementError';
import type { Statement } from '../sql/split';
import { opening, tidied } from '../sql/tokens';
import { Execution } from './execution';
import { isExpired, isJobCancelled, remoteError } from './failures';
import { MODE, SessionHandle } from './handle';
import type { RemoteJobs } from './jobs';
import type { GatewayRun } from './run';
import { reachOf, textForGateway } from './statements';
import { stopJobsByName } from './stopByName';

/** Flink keeps this one in the session's memory. */
const BUILT_IN_CATALOG = 'default_catalog';

/** The catalogs, temporary objects and SET values of one file on one gateway. It outlives the gateway's half. */
export class GatewaySession {
  /** The statements that have made it what it is. None has changed anything that lasts. */
  private readonly history: Statement[] = [];
  private readonly seen = new Set<string>();
  private readonly turn = new Mutex();
  private handle?: SessionHandle;
  private wasLost = false;

  constructor(
    private readonly jobs: RemoteJobs,
    private readonly secrets: Secrets,
  ) {}

  /** False if the statement ends the script, as QUIT does. */
  async run(statement: Statement, run: GatewayRun): Promise<boolean> {
    const { text, line, members } = statement;
    this.secrets.learn(text);
    await run.emit({ type: 'statement', line, sql: this.secrets.hide(tidied(text)), engine: 'flink' });
    const startedAt = performance.now();
    const isLast = /^(QUIT|EXIT)$/.test(opening(text));
    const execution = new Execution(statement, run, this.jobs, this.secrets);
    try {
      if (statement.isUnclosed) throw unclosedStatementSet();
      const isAnswered =
        isLast || members?.length === 0 || (await stopJobsByName(statement, this.jobs, this.handle, run));
      if (!isAnswered) await this.withHandle(run, (handle) => this.start(execution, handle, run));
      // Outside the turn: a streaming query may be read for ever, while the file runs other statements.
      await execution.present();
    } catch (error) {
      run.signal.throwIfAborted();
      throw isCancellation(error) || isJobCancelled(error) ? cancellation() : this.errorOf(error, statement, run);
    } finally {
      await execution.close();
    }
    await run.emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
    return !isLast;
  }

  /** Runs those of the statements above a selection that change only the session, and have not run yet. */
  async catchUp(earlier: Statement[], run: GatewayRun): Promise<void> {
    const lines: number[] = [];
    for (const statement of earlier.filter((each) => reachOf(each) && !this.seen.has(each.text))) {
      this.secrets.learn(statement.text);
      await this.withHandle(run, async (handle) => {
        if (!(await this.staysInSession(statement, handle, run)) || !(await this.setUp(statement, handle, run))) return;
        this.history.push(statement);
        lines.push(statement.line);
      });
      this.seen.add(statement.text);
    }
    if (lines.length > 0)
      await run.emit({ type: 'notice', text: t('Set up from the lines above first: {0}', lines.join(', ')) });
  }

  async close(signal?: AbortSignal): Promise<void> {
    await this.handle?.close(signal);
  }

  private async start(execution: Execution, handle: SessionHandle, run: GatewayRun): Promise<void> {
    const { statement } = execution;
    const isKept =
      /^(DROP|ALTER) CATALOG /.test(opening(statement.text)) || (await this.staysInSession(statement, handle, run));
    try {
      await execution.start(handle);
    } catch (error) {
      // The same CREATE again asks for nothing that is not so.
      const last = this.history.findLast(({ text }) => text === statement.text || /^(DROP|ALTER) /.test(opening(text)));
      if (isAlreadyExists(error) && last?.text === statement.text) return;
      throw error;
    }
    await noteSettings(statement, handle);
    if (isKept) this.history.push(statement);
    if (reachOf(statement)) this.seen.add(statement.text);
  }

  /** The gateway refuses an expired session before it runs anything, so the work can be tried again in a new one. */
  private withHandle(run: GatewayRun, work: (handle: SessionHandle) => Promise<void>): Promise<void> {
    return this.turn.runExclusive(async () => {
      try {
        await work((this.handle ??= await this.open(run)));
      } catch (error) {
        if (!isExpired(error)) throw error;
        void this.handle?.close();
        [this.handle, this.wasLost] = [undefined, true];
        await work((this.handle = await this.open(run)));
      }
    });
  }

  private async open(run: GatewayRun): Promise<SessionHandle> {
    const handle = await SessionHandle.open(run.gateway, run.signal);
    try {
      for (const statement of this.history) await this.setUp(statement, handle, run);
    } catch (error) {
      void handle.close();
      throw error;
    }
    const text = t(
      'The session on {0} had expired. A new one has its settings, catalogs and temporary objects.',
      run.gateway.name,
    );
    if (this.wasLost) await run.emit({ type: 'notice', text });
    return handle;
  }

  /** Whether it took effect. A view whose table has gone is simply lost, but a failed USE would mislead all that follows. */
  private async setUp(statement: Statement, handle: SessionHandle, run: GatewayRun): Promise<boolean> {
    try {
      await handle.ask(textForGateway(statement, run.gateway.warehouse), run.signal);
      await noteSettings(statement, handle);
      return true;
    } catch (thrown) {
      run.signal.throwIfAborted();
      if (isExpired(thrown)) throw thrown;
      const error = this.errorOf(thrown, statement, run);
      const isNeeded = /^((RE)?SET|USE|CREATE CATALOG)\b/.test(opening(statement.text)) && !isAlreadyExists(thrown);
      if (isNeeded || error.facts.blame === 'setup') throw error;
      return false;
    }
  }

  private async staysInSession(statement: Statement, handle: SessionHandle, { signal }: GatewayRun): Promise<boolean> {
    const reach = reachOf(statement);
    if (reach !== 'currentCatalog') return reach === 'session';
    // Another catalog can then take its name.
    if (this.history.some(({ text }) => /^DROP CATALOG .*\bDEFAULT_CATALOG\b/.test(opening(text)))) return false;
    const [row] = await handle.ask('SHOW CURRENT CATALOG', signal);
    return row?.[1] === BUILT_IN_CATALOG;
  }

  private errorOf(problem: unknown, statement: Statement, run: GatewayRun) {
    return remoteError(problem, statement, run, this.secrets);
  }
}

async function noteSettings({ text }: Statement, handle: SessionHandle): Promise<void> {
  const words = opening(text);
  // RESET goes back to the gateway's mode, and a script's is batch.
  if (words === 'RESET' || (words.startsWith('RESET ') && text.includes(MODE)))
    await handle.ask(`SET '${MODE}' = 'batch'`);
  if (/^(RE)?SET\b/.test(words)) await handle.readProperties();
}
