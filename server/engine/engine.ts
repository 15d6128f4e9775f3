import { EventEmitter } from 'node:events';
import type { Invitation } from '../debug/jdwp/sockets';
import type { Runtime } from '../toolchain/runtime';
import { sqlEngineLaunch } from './engineLaunch';
import { Jvm } from './jvm';
import { warmUp } from './warmUp';

const RELEASE_MEMORY_AFTER_MS = 3000;

export type Role = 'run' | 'debug';

/** A long-lived JVM that runs SQL. It ends itself when it has been idle for long enough. */
export class Engine extends EventEmitter<{ change: [] }> {
  readonly jvm: Jvm;
  lastUsedAt = Date.now();
  private users = 0;
  private warming?: { stop: AbortController; done: Promise<void> };
  private timers: NodeJS.Timeout[] = [];

  constructor(
    readonly runtime: Runtime,
    readonly workspace: string,
    options: string[],
    private readonly idleMs: () => number,
    invitation?: Invitation,
  ) {
    super();
    this.jvm = new Jvm({ ...sqlEngineLaunch(runtime, workspace, options), invitation });
    // Nothing of the user's runs before we send it, so there is no breakpoint to wait for.
    this.jvm.vm?.then((vm) => vm.requests.start()).catch(() => undefined);
    this.jvm.on('job', () => this.onActivity()).on('clusterStarted', () => this.onActivity());
    void this.jvm.exited.then(() => this.onActivity());
  }

  get role(): Role {
    return this.jvm.isForDebugging ? 'debug' : 'run';
  }

  /** While it is, what the JVM logs and runs is ours and not the user's. */
  get isWarmingUp(): boolean {
    return this.warming !== undefined;
  }

  get state(): 'starting' | 'ready' | 'busy' {
    if (this.users > 0 || (!this.isWarmingUp && this.jvm.runningJobs.length > 0)) return 'busy';
    return this.jvm.webUi ? 'ready' : 'starting';
  }

  /** Loads and compiles what the first run will need. That run cuts it short. */
  warmUp(): Promise<void> {
    const stop = new AbortController();
    const done = warmUp(this.jvm, this.runtime, stop.signal).finally(() => {
      this.warming = undefined;
      this.onActivity();
    });
    this.warming = { stop, done };
    return done;
  }

  async use<T>(work: (jvm: Jvm) => Promise<T>): Promise<T> {
    this.users++;
    this.onActivity();
    try {
      this.warming?.stop.abort();
      await this.warming?.done;
      return await work(this.jvm);
    } finally {
      this.users--;
      this.onActivity();
    }
  }

  private onActivity(): void {
    this.lastUsedAt = Date.now();
    this.timers.splice(0).forEach(clearTimeout);
    if (this.state !== 'busy' && !this.isWarmingUp && !this.jvm.death) {
      this.timers.push(
        setTimeout(() => this.jvm.tell('releaseMemory', {}), RELEASE_MEMORY_AFTER_MS).unref(),
        setTimeout(() => void this.jvm.kill(), this.idleMs()).unref(),
      );
    }
    this.emit('change');
  }
}
