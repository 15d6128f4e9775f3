import { t } from '@vscode/l10n';
import { Mutex } from 'async-mutex';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { waitForLock } from '../common/cache';
import { asLakelabError, diskError, isCancellation, LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { besideWarehouse, createOwnFolder, type Home, removeWhole } from '../engine/warehouse';
import type { Toolchain } from '../toolchain/toolchain';
import { type Description, type ServiceName, SERVICES } from './description';
import { install } from './install';
import { freePorts, LOOPBACK } from './ports';
import { borrow, readLastRun, writeLastRun } from './record';
import { launch, logFileIn, type Server } from './server';

/** A service while it runs. */
export interface Serving extends Server {
  address: string;
  /** Fires when it ends, with the error for those who were using it. */
  lost: AbortSignal;
}

/** One server of one workspace, running or not. Its data outlasts it. */
export class Service {
  readonly description: Description;
  readonly folder: string;
  serving?: Serving;
  /** Why it is not running, unless that was asked for. */
  failure?: LakelabError;
  private starting?: AbortController;
  private loss = new AbortController();
  private readonly turn = new Mutex();

  constructor(
    readonly name: ServiceName,
    readonly home: Home,
    private readonly toolchain: () => Toolchain,
    private readonly onChange: () => void,
  ) {
    this.description = SERVICES[name];
    this.folder = path.join(besideWarehouse(home, 'services'), name);
  }

  get isStarting(): boolean {
    return this.starting !== undefined;
  }

  get logFile(): string {
    return logFileIn(this.folder);
  }

  start(task: Task, notify = (text: string) => task.report(text)): Promise<Serving> {
    return this.turn.runExclusive(async () => {
      if (this.serving) return this.serving;
      [this.starting, this.failure] = [new AbortController(), undefined];
      this.onChange();
      try {
        const signal = AbortSignal.any([task.signal, this.starting.signal]);
        return (this.serving = this.follow(
          await this.bringUp({ signal, report: (text) => task.report(text) }, notify),
        ));
      } catch (error) {
        throw isCancellation(error) ? error : (this.failure = asLakelabError(error));
      } finally {
        this.starting = undefined;
        this.onChange();
      }
    });
  }

  /** One that is another Lakelab's runs on. */
  async stop(): Promise<void> {
    this.starting?.abort();
    await this.turn.runExclusive(async () => {
      const { serving } = this;
      const message = t('{0} was stopped. The next run that asks for it starts it again.', this.description.title);
      this.loss.abort(new LakelabError('service-stopped', message, { blame: 'input' }));
      await serving?.stop?.();
      [this.serving, this.failure] = [undefined, undefined];
      this.onChange();
    });
  }

  /** The caller has had the user confirm it. */
  async reset(): Promise<void> {
    await this.refuseIfShared();
    await this.stop();
    await removeWhole(this.folder);
    this.onChange();
  }

  async refuseIfShared(): Promise<void> {
    if (this.isStarting || this.serving?.stop || !(await borrow(await readLastRun(this.folder)))) return;
    const message = t(
      'Another Lakelab is running {0} in this folder. Stop it there first. Nothing was deleted.',
      this.description.title,
    );
    throw new LakelabError('service-in-use', message, { blame: 'setup' });
  }

  private async bringUp(task: Task, notify: (text: string) => void): Promise<Server> {
    const { description, folder, home } = this;
    const installation = await install(description, this.toolchain(), task, notify);
    await createOwnFolder(home.workspace);
    await mkdir(folder, { recursive: true });
    const release = await waitForLock(folder, task);
    try {
      task.report(t('Starting {0}', description.title));
      const last = await readLastRun(folder);
      const borrowed = await borrow(last, task.signal);
      if (borrowed) return borrowed;
      const ports = await freePorts(description.ports, last?.ports);
      const onSpawn = (pid: number) => writeLastRun(folder, { ports, pid, owner: process.pid });
      const { warehouse } = home;
      return await launch({ ...installation, description, folder, warehouse, ports, signal: task.signal, onSpawn });
    } finally {
      await release().catch(() => undefined);
    }
  }

  private follow(server: Server): Serving {
    const loss = (this.loss = new AbortController());
    void server.exited.then((ending) => {
      if (loss.signal.aborted) return;
      const message = t(
        '{0} has ended unexpectedly ({1}). Its data is safe, and the next run that asks for it starts it again.',
        this.description.title,
        ending,
      );
      this.serving = undefined;
      const ofDisk = diskError(server.tail?.join('\n') ?? '');
      loss.abort((this.failure = ofDisk ?? new LakelabError('service-died', message, { blame: 'input' })));
      this.onChange();
    });
    return { ...server, address: `${LOOPBACK}:${server.ports.port}`, lost: loss.signal };
  }
}
