import os from 'node:os';
import type { Runtime } from '../toolchain/runtime';
import { archiveOptions } from './classArchive';
import { sqlEngineLaunch } from './engineLaunch';
import { Jvm } from './jvm';

/** The JVMs that have only Flink's parser and validator. Each starts when it is first needed, and stops when idle. */
export class CheckEngines {
  private readonly running = new Map<string, { jvm: Promise<Jvm>; idle?: NodeJS.Timeout }>();

  constructor(private readonly idleMs: number) {}

  async get(runtime: Runtime): Promise<Jvm> {
    const engine = this.running.get(runtime.key) ?? { jvm: start(runtime) };
    // The one that was used last is last.
    this.running.delete(runtime.key);
    this.running.set(runtime.key, engine);
    for (const key of [...this.running.keys()].slice(0, -2)) void this.stop(key);
    clearTimeout(engine.idle);
    engine.idle = setTimeout(() => void this.stop(runtime.key), this.idleMs).unref();
    return (engine.jvm = engine.jvm.then((jvm) => (jvm.death ? start(runtime) : jvm)));
  }

  async dispose(): Promise<void> {
    await Promise.all([...this.running.keys()].map((key) => this.stop(key)));
  }

  private async stop(key: string): Promise<void> {
    const engine = this.running.get(key);
    this.running.delete(key);
    clearTimeout(engine?.idle);
    await engine?.jvm.then(
      (jvm) => jvm.kill(),
      () => undefined,
    );
  }
}

async function start(runtime: Runtime): Promise<Jvm> {
  const launch = sqlEngineLaunch(runtime, os.tmpdir(), await archiveOptions(runtime));
  return new Jvm({ ...launch, main: ['lakelab.sql.CheckEngine'] });
}
