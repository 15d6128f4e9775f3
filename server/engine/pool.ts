import { EventEmitter } from 'node:events';
import { invite } from '../debug/jdwp/sockets';
import type { Runtime } from '../toolchain/runtime';
import { archiveOptions } from './classArchive';
import { Engine, type Role } from './engine';

/** Besides the one that is being started. Each holds about half a gigabyte. */
const IDLE_ENGINES_KEPT = 1;

/** One engine for each runtime, workspace and role, started on demand. */
export class EnginePool extends EventEmitter<{ started: [engine: Engine]; change: [] }> {
  private engines: Engine[] = [];

  constructor(private readonly idleMs: () => number) {
    super();
  }

  get all(): Engine[] {
    return this.engines.filter(({ jvm }) => !jvm.isEnding);
  }

  /** Runs share an engine. Two debug sessions cannot, as each would stop at the other's breakpoints. */
  find(runtime: Runtime, workspace: string, role: Role = 'run'): Engine | undefined {
    return this.all.find(
      (engine) =>
        engine.runtime.key === runtime.key &&
        engine.workspace === workspace &&
        engine.role === role &&
        (role === 'run' || engine.state !== 'busy'),
    );
  }

  async get(runtime: Runtime, workspace: string, role: Role, onStart?: (engine: Engine) => void): Promise<Engine> {
    const running = this.find(runtime, workspace, role);
    if (running) return running;
    const options = await archiveOptions(runtime, role);
    const invitation = role === 'debug' ? await invite() : undefined;
    const meanwhile = this.find(runtime, workspace, role);
    if (meanwhile) invitation?.withdraw();
    return meanwhile ?? this.start(new Engine(runtime, workspace, options, this.idleMs, invitation), onStart);
  }

  private start(engine: Engine, onStart?: (engine: Engine) => void): Engine {
    const idle = this.all.filter(({ state }) => state !== 'busy').sort((a, b) => b.lastUsedAt - a.lastUsedAt);
    for (const { jvm } of idle.slice(IDLE_ENGINES_KEPT)) void jvm.kill();
    this.engines.push(engine.on('change', () => this.emit('change')));
    void engine.jvm.exited.then(() => (this.engines = this.engines.filter((other) => other !== engine)));
    onStart?.(engine);
    this.emit('started', engine);
    this.emit('change');
    return engine;
  }

  /** Cancels their jobs first, so that sinks can close. */
  async stop(engines = this.engines): Promise<void> {
    await Promise.all(
      engines.map(async ({ jvm }) => {
        await jvm.cancelJobs();
        await jvm.kill();
      }),
    );
  }
}
