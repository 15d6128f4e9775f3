import { t } from '@vscode/l10n';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellation, LakelabError } from '../common/errors';
import type { Secrets } from '../common/secrets';
import type { Job } from '../engine/job';
import type { Row } from '../engine/protocol';
import type { Statement } from '../sql/split';
import { opening } from '../sql/tokens';
import { sessionLost } from './failures';
import type { SessionHandle } from './handle';
import type { Expected, RemoteJobs } from './jobs';
import type { Operation } from './operation';
import type { Page } from './page';
import { isUnreachable } from './rest';
import type { GatewayRun } from './run';
import { isWrite, textForGateway, writesOnlyValues } from './statements';

const CHECKPOINT_INTERVAL = 'execution.checkpointing.interval';
const USUAL_CHECKPOINT_INTERVAL = '10 s';
const STOP_PATIENCE_MS = 20_000;
const REPEATS_OPTIONS = /^(SET$|SHOW CREATE |EXPLAIN |DESC\w* CATALOG )/;

/** One statement on a cluster: its operation, and its job if it has one. */
export class Execution {
  private started?: { operation: Operation; expected: Expected; isStreaming: boolean };
  private first?: Page;
  private jobId?: string;
  private isAwaited = false;

  constructor(
    readonly statement: Statement,
    private readonly run: GatewayRun,
    private readonly jobs: RemoteJobs,
    private readonly secrets: Secrets,
  ) {}

  /** Resolves once the session is free for its next statement. */
  async start(handle: SessionHandle): Promise<void> {
    const { statement, run } = this;
    // The session was lost after the gateway had accepted it, so it may have run.
    if (this.started) throw sessionLost();
    const settings = isWrite(statement) ? await this.settingsForWrite(handle) : {};
    run.signal.throwIfAborted();
    const origin = { file: run.file, line: statement.line, column: statement.column };
    const expected = { isQuery: false, origin, webUi: webUiOf(handle, run.gateway.url) };
    // To walk away from a statement that is being planned would leave its job to start unseen.
    const givenUp = new AbortController();
    const settled = new AbortController();
    const onStop = () => void this.stopOnceStarted(settled.signal).then(() => givenUp.abort());
    run.signal.addEventListener('abort', onStop);
    try {
      const operation = await handle.submit(textForGateway(statement, run.gateway.warehouse), settings, givenUp.signal);
      this.started = { operation, expected, isStreaming: handle.isStreaming };
      if (this.jobId) this.jobs.expect(this.jobId, expected);
      this.first = await operation.ready(givenUp.signal);
      this.jobId = this.first.jobId;
    } catch (error) {
      throw isWrite(statement) && isUnreachable(error) ? mayHaveWritten(error) : error;
    } finally {
      run.signal.removeEventListener('abort', onStop);
      settled.abort();
    }
  }

  async present(): Promise<void> {
    const { started, first, jobId, run } = this;
    if (!started || !first) return;
    if (jobId && !first.isQuery && isWrite(this.statement)) return this.follow(jobId, started.expected);
    const job = jobId && first.isQuery && this.jobs.add(jobId, 'collect', { ...started.expected, isQuery: true });
    run.signal.throwIfAborted();
    if (!first.hasContent) return;
    await run.emit({ type: 'columns', columns: first.columns, isStreaming: first.isQuery && started.isStreaming });
    const repeatsOptions = REPEATS_OPTIONS.test(opening(this.statement.text));
    for await (const rows of started.operation.rowsFrom(first, run.signal))
      await run.emit({ type: 'rows', rows: repeatsOptions ? rows.map((row) => this.withoutSecrets(row)) : rows });
    if (!job) return;
    // Flink ends the rows of a cancelled job as if they were all there.
    await this.jobs.look();
    if (job.state === 'CANCELED') throw cancellation();
  }

  /** Never rejects. A run that was stopped leaves no job of this statement. */
  async close(): Promise<void> {
    const { job } = this;
    if (job && (job.isQuery || this.run.signal.aborted)) await job.cancel();
    const closed = this.started?.operation.close();
    if (this.run.signal.aborted) await Promise.race([closed, sleep(1000, undefined, { ref: false })]);
    for (const [id, expected] of this.jobs.expected)
      if (expected === this.started?.expected) this.jobs.expected.delete(id);
  }

  private get job(): Job | undefined {
    return this.jobs.all.get(this.jobId ?? '');
  }

  private async settingsForWrite({ isStreaming, properties }: SessionHandle): Promise<object> {
    this.isAwaited = !isStreaming || writesOnlyValues(this.statement) || properties['table.dml-sync'] === 'true';
    // Only a statement that waits for its job is told why that failed. It names the job too late to stop it, so we do.
    this.jobId = this.isAwaited ? randomBytes(16).toString('hex') : undefined;
    const waiting = this.isAwaited && { 'table.dml-sync': 'true', '$internal.pipeline.job-id': this.jobId };
    if (!isStreaming || writesOnlyValues(this.statement) || properties[CHECKPOINT_INTERVAL]) return { ...waiting };
    const text = t(
      "A lake write commits only at a checkpoint, so this job takes one every {0}. SET '{1}' to change that.",
      USUAL_CHECKPOINT_INTERVAL,
      CHECKPOINT_INTERVAL,
    );
    await this.run.emit({ type: 'notice', text });
    return { ...waiting, [CHECKPOINT_INTERVAL]: USUAL_CHECKPOINT_INTERVAL };
  }

  private async follow(id: string, expected: Expected): Promise<void> {
    this.jobs.expect(id, expected);
    // The job has started whether or not its name can be had.
    if (!this.job || this.isAwaited) await this.jobs.look().catch(() => undefined);
    if (this.isAwaited) return;
    const job = this.job ?? this.jobs.add(id, id, expected);
    this.run.signal.throwIfAborted();
    if (job.error) throw job.error;
    if (job.isRunning) await this.run.emit({ type: 'job', job });
  }

  /** Resolves when there is no more to wait for. */
  private async stopOnceStarted(settled: AbortSignal): Promise<void> {
    for (const deadline = Date.now() + STOP_PATIENCE_MS; !settled.aborted && Date.now() < deadline;) {
      if (this.isAwaited && !this.job) await this.jobs.look().catch(() => undefined);
      if (this.job) return this.job.cancel();
      await sleep(100);
    }
  }

  private withoutSecrets([kind, ...cells]: Row): Row {
    return [kind, ...cells.map((cell, at) => cell && this.secrets.hideValue((at > 0 && cells[at - 1]) || '', cell))];
  }
}

/** An address that means "this machine" means the gateway's. */
function webUiOf({ properties }: SessionHandle, gatewayUrl: string): string {
  const host = properties['rest.address'] ?? properties['jobmanager.rpc.address'] ?? 'localhost';
  const isOwn = /^(localhost|127\.[\d.]+|0\.0\.0\.0)$/.test(host);
  const scheme = properties['security.ssl.rest.enabled'] === 'true' ? 'https' : 'http';
  return `${scheme}://${isOwn ? new URL(gatewayUrl).hostname : host}:${properties['rest.port'] ?? '8081'}`;
}

function mayHaveWritten({ code, message, facts }: LakelabError): LakelabError {
  const warning = t('It may have accepted this statement, so check SHOW JOBS before you run it again.');
  return new LakelabError(code, `${message} ${warning}`, facts);
}
