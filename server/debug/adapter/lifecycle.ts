import { t } from '@vscode/l10n';
import { EventEmitter } from 'node:events';
import { asLakelabError, exitCodeFor, isCancellation, LakelabError } from '../../common/errors';
import { silentTask } from '../../common/task';
import type { Debugger } from '../debugger';
import { attachTo, type Preparations, underDebugger } from '../launch';
import { methodsAt } from '../places';
import type { AttachArguments, DebugHost, LaunchArguments, ProgramRun } from './host';

interface LifecycleEvents {
  print: Parameters<ProgramRun['print']>;
  exited: [exitCode: number];
  /** The session is over. A restart does not end it. */
  ended: [];
}

/** Resolves once the program is under way. It ends with its exit code, if it is ours. */
type Start = (preparations: Preparations) => Promise<{ ended: Promise<unknown> }>;

/** Starts, restarts and stops what one debug session debugs. */
export class Lifecycle extends EventEmitter<LifecycleEvents> {
  configure!: () => void;
  private readonly configured = new Promise<void>((resolve) => (this.configure = resolve));
  private start?: Start;
  private current = { stop: new AbortController(), ended: Promise.resolve() };
  private readonly replaced = new WeakSet<AbortController>();

  constructor(
    private readonly host: DebugHost,
    private readonly debug: Debugger,
  ) {
    super();
  }

  get signal(): AbortSignal {
    return this.current.stop.signal;
  }

  launch(launch: LaunchArguments): Promise<void> {
    const print: ProgramRun['print'] = (stream, text) => void this.emit('print', stream, text);
    return this.begin(launch, async (preparations) => {
      if (typeof launch.program !== 'string') throw badConfiguration('program', t('the .sql or .java file to debug'));
      const program = await this.host.open(launch);
      await this.debug.stopOnceAt([launch.stopAt ?? []].flat().flatMap(methodsAt));
      const run = { debug: this.debug, task: preparations.task, print };
      const ended = launch.noDebug
        ? program(run)
        : underDebugger(this.debug, preparations, (debugging) => program({ ...run, debugging }));
      return { ended };
    });
  }

  attach(attach: AttachArguments): Promise<void> {
    const { host = '127.0.0.1', sourceFolders = [] } = attach;
    const port = Number(attach.port);
    return this.begin(attach, (preparations) => {
      if (!Number.isInteger(port) || port < 1 || port > 65_535) {
        throw badConfiguration('port', t('the port on which the JVM waits for a debugger'));
      }
      return attachTo({ host, port, sourceFolders }, this.debug, this.host.settings().toolchain, preparations);
    });
  }

  async restart(): Promise<void> {
    this.replaced.add(this.current.stop);
    await this.stop();
    await this.run(true);
  }

  async stop(): Promise<void> {
    this.current.stop.abort();
    await this.current.ended;
  }

  private begin({ holdAllThreads = false }, start: Start): Promise<void> {
    this.debug.holdsAllThreads = holdAllThreads;
    this.start = start;
    return this.run(false);
  }

  private async run(isRestart: boolean): Promise<void> {
    const stop = new AbortController();
    const preparations = {
      checkouts: this.host.settings().checkouts,
      configured: this.configured,
      task: silentTask(stop.signal),
      isRestart,
    };
    const started = (async () => this.start?.(preparations))();
    const finish = (exitCode: unknown) => {
      if (this.replaced.has(stop)) return;
      if (typeof exitCode === 'number') this.emit('exited', exitCode);
      this.emit('ended');
    };
    const ended = started
      .then((program) => program?.ended.catch((error: unknown) => this.report(error)), exitCodeFor)
      .then(finish);
    this.current = { stop, ended };
    await started;
  }

  private report(error: unknown): number {
    if (!isCancellation(error)) this.emit('print', 'stderr', `${describeError(asLakelabError(error))}\n`);
    return exitCodeFor(error);
  }
}

function describeError({ message, facts: { place } }: LakelabError): string {
  return place?.file ? `${place.file}:${place.line}: ${message}` : message;
}

function badConfiguration(attribute: string, meaning: string): LakelabError {
  const message = t('The debug configuration needs "{0}": {1}.', attribute, meaning);
  return new LakelabError('bad-usage', message, { blame: 'setup' });
}
