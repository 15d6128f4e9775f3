import { t } from '@vscode/l10n';
import { EventEmitter } from 'node:events';
import type { Task } from './common/task';
import { refuseIfTooLarge, type Span } from './common/text';
import { buildArchive } from './engine/classArchive';
import { debugScript } from './engine/debugScript';
import type { Role } from './engine/engine';
import type { Job } from './engine/job';
import type { Jvm } from './engine/jvm';
import { findMain, followMain, type MainRequest, type MainResult, startMain } from './engine/mainRun';
import { EnginePool } from './engine/pool';
import type { Stream } from './engine/protocol';
import type { Debugging, RunListener } from './engine/run';
import { sweepScratch } from './engine/scratch';
import { runScript, type Script } from './engine/script';
import { Session } from './engine/session';
import { createOwnWarehouse, ownWarehouse, removeOwnWarehouse, usesWarehouseVariable } from './engine/warehouse';
import { Clusters } from './gateway/clusters';
import type { Gateway } from './gateway/gateway';
import { withoutJavaComments } from './java/source';
import { directivesOf, stackOf } from './sql/directives';
import { stepsOf } from './sql/steps';
import { withoutComments } from './sql/tokens';
import { changeJars } from './toolchain/jarChanges';
import { resolveRuntime, type Runtime } from './toolchain/runtime';
import type { Stack } from './toolchain/stack';
import type { Toolchain } from './toolchain/toolchain';

export interface LabSettings {
  toolchain: Toolchain;
  usualStack: Partial<Stack>;
  idleMs: number;
  /** Folders with the source of Paimon, Flink or any other library. */
  checkouts: string[];
}

/** A file as it is now, saved or not. */
export interface Source {
  language: 'sql' | 'java';
  /** Absent if it was never saved. */
  file?: string;
  text: string;
  /** Relative paths and `${warehouse}` start here. */
  workspace: string;
  /** Wins over the file's header. */
  stack?: Partial<Stack>;
  /** Its SQL runs there, and not in an engine. */
  gateway?: Gateway;
}

export interface SqlRequest extends Source {
  /** Runs with the same one share their catalogs and SET values. */
  session: string;
  /** Without one, the whole script runs, in a fresh session. */
  span?: Span;
  warehouse?: string;
  debugging?: Debugging;
}

interface LabEvents {
  log: [line: string];
  /** What a UDF or the print connector writes in an engine. */
  output: [stream: Stream, text: string];
  /** An engine or a job has started, ended or changed its state. */
  change: [];
  resolved: [source: Source, runtime: Runtime];
}

/** All that one window, or one command line, has running. Both doors lead here. */
export class Lab extends EventEmitter<LabEvents> {
  readonly engines = new EnginePool(() => this.settings().idleMs);
  private readonly clusters = new Clusters(() => this.emit('change'));
  private readonly mains = new Set<Jvm>();
  private readonly sessions = new Map<string, Session>();

  constructor(readonly settings: () => LabSettings) {
    super();
    this.engines.on('change', () => this.emit('change'));
    this.engines.on('started', (engine) => {
      engine.jvm.on('log', (line) => engine.isWarmingUp || this.emit('log', line));
      engine.jvm.on('output', (stream, text) => engine.isWarmingUp || this.emit('output', stream, text));
      void sweepScratch();
    });
  }

  get jobs(): Job[] {
    const engines = this.engines.all.filter(({ isWarmingUp }) => !isWarmingUp);
    const jvms = [...engines.map(({ jvm }) => jvm), ...this.mains];
    return [...jvms.flatMap((jvm) => [...jvm.jobs.values()]), ...this.clusters.jobs];
  }

  async runtimeFor(source: Source, task: Task): Promise<Runtime> {
    const { language, file, text, stack } = source;
    refuseIfTooLarge(file ?? t('The script'), text.length);
    const { toolchain, usualStack } = this.settings();
    const ofHeader = stackOf(directivesOf(text));
    const chosen = (stack?.paimon ?? stack?.flink) ? stack : ofHeader;
    const code = language === 'sql' ? withoutComments(text) : withoutJavaComments(text);
    const runtime = await resolveRuntime(toolchain, { file, language, code, chosen, usual: usualStack }, task);
    this.emit('resolved', source, runtime);
    return runtime;
  }

  /** Gets ready for a run that may come: the jars, a warm engine for SQL, and then the class archive. */
  async prepare(runtime: Runtime, source: Source, task: Task, role: Role = 'run'): Promise<void> {
    let warmed: Promise<void> | undefined;
    if (source.language === 'sql')
      await this.engines.get(runtime, source.workspace, role, (engine) => void (warmed = engine.warmUp()));
    await warmed;
    await buildArchive(runtime, task);
  }

  /** Stops at the first statement that fails. Streaming writes run on after it resolves, unless it is debugged. */
  async runSql(request: SqlRequest, emit: RunListener, task: Task): Promise<void> {
    const { file, text, span, workspace, debugging, gateway } = request;
    const { above, steps } = stepsOf(text, span);
    if (steps.length === 0) return emit({ type: 'notice', text: t('There is no statement to run.') });
    if (gateway) return this.clusters.run(request, { gateway, file, signal: task.signal, emit });
    const runtime = await this.runtimeFor(request, task);
    if (!request.warehouse && usesWarehouseVariable(text)) await createOwnWarehouse(workspace);
    const common = {
      file,
      workspace,
      warehouse: request.warehouse ?? ownWarehouse(workspace),
      signal: task.signal,
      emit,
    };
    const withJars: Script['withJars'] = async (changes, work) => {
      const other = await this.engines.get(await changeJars(runtime, changes, task), workspace, 'run');
      return other
        .use((jvm) => work({ ...common, jvm, runtime: jvm.runtime }))
        .finally(() => this.engines.stop([other]));
    };
    const script = { above, steps, withJars };

    const engine = await this.engines.get(runtime, workspace, debugging ? 'debug' : 'run');
    await engine.use((jvm) => {
      const run = { ...common, jvm, runtime, debugging };
      return debugging ? debugScript(script, run) : runScript(script, this.sessionFor(request), run);
    });
  }

  async runMain(request: Source & MainRequest, emit: RunListener, task: Task): Promise<MainResult> {
    const main = findMain(request);
    const jvm = await startMain(await this.runtimeFor(request, task), request, main, task);
    this.mains.add(jvm.on('log', (line) => this.emit('log', line)).on('job', () => this.emit('change')));
    void sweepScratch();
    try {
      return await followMain(jvm, request, main, emit, task.signal);
    } finally {
      this.mains.delete(jvm);
      this.emit('change');
    }
  }

  closeSession(name: string): void {
    this.sessions.get(name)?.detach();
    this.sessions.delete(name);
    this.clusters.closeSession(name);
  }

  /** The caller has had the user confirm it. */
  async resetWarehouse(workspace: string): Promise<void> {
    await Promise.all(
      this.engines.all.filter((engine) => engine.workspace === workspace).map(({ jvm }) => jvm.cancelJobs()),
    );
    // Their catalogs remember tables.
    for (const session of this.sessions.values()) session.detach();
    await removeOwnWarehouse(workspace);
  }

  private sessionFor({ session: name, span }: SqlRequest): Session {
    if (!span) this.closeSession(name);
    const session = this.sessions.get(name) ?? new Session();
    this.sessions.set(name, session);
    return session;
  }

  async dispose(): Promise<void> {
    await Promise.all([this.engines.stop(), this.clusters.dispose(), ...[...this.mains].map((jvm) => jvm.kill())]);
  }
}
