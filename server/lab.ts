import { t } from '@vscode/l10n';
import { EventEmitter } from 'node:events';
import type { Task } from './common/task';
import { refuseIfTooLarge, type Span } from './common/text';
import { buildArchives } from './engine/classArchive';
import { debugScript } from './engine/debugScript';
import type { Role } from './engine/engine';
import type { Job } from './engine/job';
import type { Jvm } from './engine/jvm';
import { findMain, followMain, type MainRequest, type MainResult, startMain } from './engine/mainRun';
import { EnginePool } from './engine/pool';
import type { Stream } from './engine/protocol';
import type { Debugging, RunEvent, RunListener } from './engine/run';
import { Resumptions } from './engine/resumptions';
import { sweepScratch } from './engine/scratch';
import { runScript, type Script } from './engine/script';
import { Session } from './engine/session';
import {
  besideWarehouse,
  createOwnWarehouse,
  ownWarehouse,
  removeWhole,
  usesWarehouseVariable,
} from './engine/warehouse';
import { Clusters } from './gateway/clusters';
import type { Gateway } from './gateway/gateway';
import { withoutJavaComments } from './java/source';
import { Needs, refuseLossyTiering } from './services/needs';
import { Supervisor } from './services/supervisor';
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
  /** Its streaming writes go on from their last checkpoints, and nothing else writes. */
  resumes?: boolean;
}

interface LabEvents {
  log: [line: string];
  /** What a UDF or the print connector writes in an engine. */
  output: [stream: Stream, text: string];
  /** An engine, a service or a job has started, ended or changed its state. */
  change: [];
  resolved: [source: Source, runtime: Runtime];
}

/** All that one window, or one command line, has running. Both doors lead here. */
export class Lab extends EventEmitter<LabEvents> {
  readonly engines = new EnginePool(() => this.settings().idleMs);
  readonly services = new Supervisor(() => this.settings().toolchain).on('change', () => this.emit('change'));
  private readonly clusters = new Clusters(() => this.emit('change'));
  private readonly mains = new Set<Jvm>();
  private readonly sessions = new Map<string, Session>();
  private readonly resumptions = new Resumptions();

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
    const { language, file, text } = source;
    refuseIfTooLarge(file ?? t('The script'), text.length);
    const { toolchain, usualStack } = this.settings();
    const chosen = chosenStack(source);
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
    await buildArchives(runtime, task);
  }

  /** Stops at the first statement that fails. Streaming writes run on after it resolves, unless it is debugged. */
  async runSql(request: SqlRequest, emit: RunListener, task: Task): Promise<void> {
    const { file, text, span, workspace, debugging, gateway } = request;
    const { above, steps } = stepsOf(text, span);
    if (steps.length === 0) return emit({ type: 'notice', text: t('There is no statement to run.') });
    if (gateway) return this.clusters.run(request, { gateway, file, signal: task.signal, emit });
    // Before a download, or a complaint about some lesser misfit of those versions.
    refuseLossyTiering([...above, ...steps], chosenStack(request), file);
    const runtime = await this.runtimeFor(request, task);
    if (!request.warehouse && usesWarehouseVariable(text)) await createOwnWarehouse(workspace);
    const needs = new Needs(this.services, text, task);
    const common = {
      file,
      workspace,
      warehouse: request.warehouse ?? ownWarehouse(workspace),
      signal: needs.signal,
      emit: (event: RunEvent) => {
        if (event.type === 'job') {
          needs.guard(event.job, () => this.emit('change'));
          this.resumptions.note(event.job, request, steps);
        }
        return emit(event);
      },
    };
    const withJars: Script['withJars'] = async (changes, work) => {
      const other = await this.engines.get(await changeJars(runtime, changes, task), workspace, 'run');
      return other
        .use((jvm) => work({ ...common, jvm, runtime: jvm.runtime }))
        .finally(() => this.engines.stop([other]));
    };
    const script = { above, steps, needs, withJars, resumes: request.resumes };

    const engine = await this.engines.get(runtime, workspace, debugging ? 'debug' : 'run');
    await engine
      .use((jvm) => {
        const run = { ...common, jvm, runtime, debugging };
        return debugging ? debugScript(script, run) : runScript(script, this.sessionFor(request), run);
      })
      .finally(() => needs.release());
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

  /** The run that would have an ended job go on from its last checkpoint. */
  resumptionOf(job: Job): SqlRequest | undefined {
    return this.resumptions.of(job);
  }

  closeSession(name: string): void {
    this.sessions.get(name)?.detach();
    this.sessions.delete(name);
    this.clusters.closeSession(name);
  }

  /** With it go the services' data and the checkpoints, which speak of its tables. The user has confirmed it. */
  async resetWarehouse(workspace: string): Promise<void> {
    const home = { workspace, warehouse: ownWarehouse(workspace) };
    await Promise.all(
      this.engines.all.filter((engine) => engine.workspace === workspace).map(({ jvm }) => jvm.cancelJobs()),
    );
    // Their catalogs remember tables.
    for (const session of this.sessions.values()) session.detach();
    await this.services.reset(home);
    this.resumptions.forget(workspace);
    for (const folder of [besideWarehouse(home, 'checkpoints'), home.warehouse]) await removeWhole(folder);
  }

  private sessionFor({ session: file, span, resumes }: SqlRequest): Session {
    // A job goes on with the SET values above it, whatever its file has set since.
    const name = resumes && span ? `${file} resumed` : file;
    if (!span || resumes) this.closeSession(name);
    const session = this.sessions.get(name) ?? new Session();
    this.sessions.set(name, session);
    return session;
  }

  async dispose(): Promise<void> {
    await Promise.all([this.engines.stop(), this.clusters.dispose(), ...[...this.mains].map((jvm) => jvm.kill())]);
    await this.services.stop();
  }
}

function chosenStack({ text, stack }: Source): Partial<Stack> {
  const ofHeader = stackOf(directivesOf(text));
  return (stack?.paimon ?? stack?.flink) ? stack : ofHeader;
}
