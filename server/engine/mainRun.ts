import { t } from '@vscode/l10n';
import { existsSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { LineIndex } from '../common/text';
import { invite } from '../debug/jdwp/sockets';
import { mainError } from '../failures/mainError';
import { compileLoneFile, nameForJavac } from '../java/loneFile';
import { type MainMethod, outlineJava } from '../java/source';
import type { Runtime } from '../toolchain/runtime';
import { archiveOptions } from './classArchive';
import { CANCEL_PATIENCE_MS, Jvm } from './jvm';
import type { Debugging, RunListener } from './run';

export interface MainRequest {
  file: string;
  text: string;
  workspace: string;
  args?: string[];
  /** Which one, if the file has several. */
  mainClass?: string;
  /** The next piece of its standard input, or nothing at the end. Called only when the program reads. */
  readInput?: () => Promise<Buffer | undefined>;
  debugging?: Debugging;
}

export interface MainResult {
  exitCode: number;
  /** Why it failed, unless it chose its exit code itself. */
  error?: LakelabError;
}

export function findMain({ file, text, mainClass }: MainRequest): MainMethod {
  const { mains } = outlineJava(text);
  const wanted = ({ className }: MainMethod) =>
    mainClass ? className === mainClass : className.split('.').at(-1) === path.parse(file).name;
  const main = mains.find(wanted) ?? mains[0];
  if (main) return main;
  const message = t('{0} has nothing to run. Add "public static void main(String[] args)".', path.basename(file));
  throw new LakelabError('no-main', message, { blame: 'input' });
}

/** The folder of its classes, unless the project's build has made them. */
export async function compileUnlessBuilt(runtime: Runtime, request: MainRequest, main: MainMethod, task: Task) {
  const classFile = `${main.className.replaceAll('.', path.sep)}.class`;
  const isBuilt =
    runtime.sourceFolders.some((folder) => isWithin(folder, request.file)) &&
    runtime.classFolders.some((folder) => existsSync(path.join(folder, classFile)));
  return isBuilt ? undefined : compileLoneFile(runtime, request.file, request.text, task);
}

/** Maven gives real paths, where the user's may lead through a link. */
function isWithin(folder: string, file: string): boolean {
  if (!existsSync(folder) || !existsSync(file)) return false;
  return realpathSync.native(file).startsWith(realpathSync.native(folder) + path.sep);
}

export async function startMain(runtime: Runtime, request: MainRequest, main: MainMethod, task: Task): Promise<Jvm> {
  const classes = await compileUnlessBuilt(runtime, request, main, task);
  const options = await archiveOptions(runtime, request.debugging ? 'debug' : 'run');
  task.signal.throwIfAborted();
  const command = ['lakelab.MainLauncher', main.className, ...(request.args ?? [])];
  const ownLogger = main.className.replace(/\.[^.]+$/, '');
  const invitation = request.debugging && (await invite());
  const jvm = new Jvm({
    runtime,
    cwd: request.workspace,
    main: command,
    classes,
    ownLogger,
    options: () => options,
    invitation,
  });
  jvm.secrets.learn(request.text);
  return jvm;
}

/** Resolves once the main and its jobs have ended. */
export async function followMain(
  jvm: Jvm,
  request: MainRequest,
  main: MainMethod,
  emit: RunListener,
  signal: AbortSignal,
): Promise<MainResult> {
  const startedAt = performance.now();
  const origin = { file: request.file, ...new LineIndex(request.text).positionAt(main.offset) };
  let error: LakelabError | undefined;
  let hasEnded = false;
  jvm.on('output', (stream, text) => void (signal.aborted || emit({ type: 'output', stream, text })));
  jvm.on('inputWanted', () => {
    void Promise.resolve(request.readInput?.()).then((typed) =>
      jvm.tell('type', { base64: typed?.toString('base64') }),
    );
  });
  jvm.on('job', (job) => {
    job.origin ??= origin;
    if (job.isRunning && !job.isQuery) void emit({ type: 'job', job });
    // While main runs, a job's failure is its business: it may well catch it.
    if (hasEnded) error ??= job.error;
  });
  jvm.on('mainEnded', (failure) => {
    hasEnded = true;
    error = failure && mainError(failure, origin, nameForJavac(request.file, request.text), jvm);
    if (jvm.runningJobs.some(({ isQuery }) => !isQuery)) {
      void emit({
        type: 'notice',
        text: t('main has ended. Waiting for the jobs that it started; Ctrl+C stops them.'),
      });
    }
  });

  const stop = () => void stopMain(jvm);
  signal.addEventListener('abort', stop);
  const vm = await jvm.vm?.catch(() => undefined);
  if (vm) await request.debugging?.attach(jvm, vm, signal, request).finally(() => vm.requests.start());
  const { status, signal: killedBy } = await jvm.exited;
  signal.removeEventListener('abort', stop);
  signal.throwIfAborted();
  if (status === undefined || jvm.death?.code === 'out-of-memory') {
    return { exitCode: status ?? 128 + os.constants.signals[killedBy as NodeJS.Signals], error: jvm.death };
  }
  if (!error) await emit({ type: 'done', elapsedMs: Math.round(performance.now() - startedAt) });
  return { exitCode: status || (error ? 1 : 0), error };
}

async function stopMain(jvm: Jvm): Promise<void> {
  await jvm.cancelJobs();
  jvm.tell('finish', {});
  setTimeout(() => void jvm.kill(), CANCEL_PATIENCE_MS).unref();
}
