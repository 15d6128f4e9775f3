import { execa } from 'execa';
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import split from 'split2';
import { diskError, type LakelabError } from '../common/errors';
import { Secrets } from '../common/secrets';
import type { Invitation } from '../debug/jdwp/sockets';
import type { Vm } from '../debug/jdwp/vm';
import { explained } from '../failures/explain';
import { type JvmExit, jvmDeath } from '../failures/jvmDeath';
import { javaError } from '../failures/rootCause';
import { jdkEnvironment, jdkTool } from '../toolchain/jdk';
import type { Runtime } from '../toolchain/runtime';
import { debugOptions } from './debugOptions';
import { Job } from './job';
import { jvmOptions } from './jvmOptions';
import { logOptions } from './logging';
import { type Failure, JavaException, type Message, type Methods, type Stream } from './protocol';
import { checkpointsIn, createScratch, removeScratch, removingOnFailure } from './scratch';

export interface Launch {
  runtime: Runtime;
  cwd: string;
  /** A class and its arguments. */
  main: string[];
  /** Goes before the project's classes on the classpath. */
  classes?: string;
  /** The package whose INFO lines are logged, beside Paimon's. */
  ownLogger?: string;
  options: (scratch: string) => string[];
  /** With one, it is started to be debugged, and waits for `vm.requests.start()`. */
  invitation?: Invitation;
}

interface JvmEvents {
  /** What the user's code, or the print connector, writes. */
  output: [stream: Stream, text: string];
  log: [line: string];
  clusterStarted: [];
  /** When it starts, and when it ends. */
  job: [job: Job];
  inputWanted: [];
  mainEnded: [failure?: Failure];
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onJob?: (job: Job) => void;
}

export const CANCEL_PATIENCE_MS = 5000;
const LOG_LINES_KEPT = 200;
const ENDED_JOBS_KEPT = 100;

/** One JVM with our runner in it. It ends when its standard input closes, so it cannot outlive us. */
export class Jvm extends EventEmitter<JvmEvents> {
  readonly runtime: Runtime;
  readonly scratch = createScratch();
  readonly secrets = new Secrets();
  readonly jobs = new Map<string, Job>();
  /** Resolves once the process is gone and its scratch folder too. */
  readonly exited: Promise<JvmExit>;
  readonly vm?: Promise<Vm>;
  /** Set once the process has ended, whatever the reason. */
  death?: LakelabError;
  webUi?: string;

  private readonly process;
  private readonly mark = `lakelab-${randomUUID().slice(0, 8)}`;
  private readonly pending = new Map<number, Pending>();
  private readonly decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  private readonly log: string[] = [];
  private lastId = 0;
  private wasStopped = false;
  private finalStatus?: number;
  /** The last that the log has told of. */
  private diskFault?: { error: LakelabError; at: Date };

  constructor({ runtime, cwd, main, classes, ownLogger, options, invitation }: Launch) {
    super();
    this.runtime = runtime;
    const args = [
      ...jvmOptions(runtime, this.scratch),
      ...removingOnFailure(this.scratch, () => logOptions(runtime, this.scratch, ownLogger)),
      ...options(this.scratch),
      ...(invitation ? [invitation.jvmOption, ...debugOptions(runtime)] : []),
      ...runtime.tools.jvmOptions,
      `-Dlakelab.mark=${this.mark}`,
      ...['-cp', [runtime.steady, classes ?? [], runtime.appended].flat().join(path.delimiter), ...main],
    ];
    const env = jdkEnvironment(runtime.tools.jdk);
    this.process = execa(jdkTool(runtime.tools.jdk, 'java'), args, {
      cwd,
      env,
      buffer: false,
      reject: false,
      cleanup: false,
    });
    this.process.stdin.on('error', () => undefined);
    this.process.stdout.pipe(split()).on('data', (line: string) => this.onLine(line));
    this.process.stderr.pipe(split()).on('data', (line: string) => this.onLog(line));
    this.exited = this.process.then(({ exitCode, signal }) => this.onExit(this.finalStatus ?? exitCode, signal));
    this.vm = invitation?.accept(this.exited.then(() => this.death));
    this.vm?.catch(() => undefined);
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  get isForDebugging(): boolean {
    return this.vm !== undefined;
  }

  get isEnding(): boolean {
    return this.wasStopped || this.death !== undefined;
  }

  get runningJobs(): Job[] {
    return [...this.jobs.values()].filter((job) => job.isRunning);
  }

  request<M extends keyof Methods>(method: M, params: Methods[M][0], onJob?: Pending['onJob']): Promise<Methods[M][1]> {
    if (this.death) return Promise.reject(this.death);
    const id = ++this.lastId;
    this.process.stdin.write(`${JSON.stringify({ id, method, ...params })}\n`);
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject, onJob }));
  }

  /** A request whose answer, or failure, changes nothing for us. */
  tell<M extends keyof Methods>(method: M, params: Methods[M][0]): void {
    this.request(method, params).catch(() => undefined);
  }

  /** Does not wait for ever for a job that ignores it. */
  async cancelJobs(): Promise<void> {
    const cancelled = Promise.all(this.runningJobs.map((job) => job.cancel()));
    await Promise.race([cancelled, sleep(CANCEL_PATIENCE_MS, undefined, { ref: false })]);
  }

  /** Ends it at once. */
  async kill(): Promise<void> {
    this.wasStopped = true;
    this.process.kill('SIGKILL');
    await this.exited;
  }

  /** Has it end itself, which is slower. */
  async close(): Promise<void> {
    this.wasStopped = true;
    this.process.stdin.end();
    await this.exited;
  }

  private onLine(line: string): void {
    // Native code and child processes write to the real standard output, past System.out.
    const at = line.indexOf(this.mark);
    if (at !== 0) this.emit('output', 'stdout', at < 0 ? `${line}\n` : line.slice(0, at));
    if (at < 0) return;
    let message: Message;
    try {
      message = JSON.parse(line.slice(at + this.mark.length)) as Message;
    } catch {
      // Cut off by the JVM's death, or written into: either way a reply is lost, and nobody must wait for it.
      this.process.kill('SIGKILL');
      return;
    }
    this.onMessage(message);
  }

  private onMessage(message: Message): void {
    switch (message.event) {
      case undefined: {
        const request = this.pending.get(message.id);
        this.pending.delete(message.id);
        return message.failure ? request?.reject(new JavaException(message.failure)) : request?.resolve(message.result);
      }
      case 'output':
        this.emit('output', message.stream, this.decoders[message.stream].write(Buffer.from(message.base64, 'base64')));
        return;
      case 'clusterStarted':
        this.webUi = message.webUi;
        this.emit('clusterStarted');
        return;
      case 'jobStarted': {
        const job = new Job(this, { ...message, name: this.secrets.hide(message.name) });
        const ended = [...this.jobs.values()].filter(({ isRunning }) => !isRunning);
        for (const old of ended.slice(0, -ENDED_JOBS_KEPT)) this.jobs.delete(old.id);
        this.jobs.set(job.id, job);
        this.pending.get(message.request)?.onJob?.(job);
        this.emit('job', job);
        return;
      }
      case 'jobEnded': {
        const job = this.jobs.get(message.job);
        job?.end(message.state, message.failure && this.errorOf(job, message.failure));
        if (job) this.emit('job', job);
        // Flink leaves the folders of each streaming job's checkpoints.
        void removeScratch(path.join(checkpointsIn(this.scratch), message.job));
        return;
      }
      case 'inputWanted':
        this.emit('inputWanted');
        return;
      case 'mainEnded':
        this.emit('mainEnded', message.failure);
        return;
      case 'finished':
        this.finalStatus = message.status;
        void this.kill();
    }
  }

  private errorOf(job: Job, failure: Failure): LakelabError {
    const error = javaError('job-failed', failure, this.secrets);
    // Flink tells only its log why a checkpoint has failed.
    const isOfCheckpoint = error.message.includes('Exceeded checkpoint tolerable failure threshold');
    if (isOfCheckpoint && this.diskFault && this.diskFault.at >= job.startedAt) return this.diskFault.error;
    return explained(error, this.runtime);
  }

  private onLog(raw: string): void {
    const line = this.secrets.hide(raw);
    if (this.log.push(line) > LOG_LINES_KEPT) this.log.shift();
    const error = diskError(line);
    if (error) this.diskFault = { error, at: new Date() };
    this.emit('log', line);
  }

  private async onExit(status: number | undefined, signal: string | undefined): Promise<JvmExit> {
    const exit = { status, signal, wasStopped: this.wasStopped, log: this.log.join('\n') };
    const death = (this.death = jvmDeath(exit));
    for (const request of this.pending.values()) request.reject(death);
    this.pending.clear();
    for (const job of this.runningJobs) {
      if (this.wasStopped) job.end('CANCELED');
      else job.end('FAILED', death);
      this.emit('job', job);
    }
    await removeScratch(this.scratch);
    return exit;
  }
}
