import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { aborted } from '../common/task';
import { archiveOptions, canHaveArchive } from '../engine/classArchive';
import type { Job } from '../engine/job';
import type { RunListener } from '../engine/run';
import { usesWarehouseVariable } from '../engine/warehouse';
import { gatewayFromCommandLine } from '../gateway/commandLine';
import type { Source } from '../lab';
import type { Runtime } from '../toolchain/runtime';
import { type LabTerminal, readSource, withLab } from './setUp';
import type { ToolOptions } from './terminal';

export interface RunOptions extends ToolOptions {
  warehouse?: string;
  reset?: boolean;
  resume?: boolean;
  gateway?: string;
  detach?: boolean;
}

export function run(file: string, args: string[], options: RunOptions): Promise<number> {
  return withLab(options, async (terminal) => {
    const source = await readSource(file, options);
    if (options.gateway === undefined ? options.detach : source.language !== 'sql') {
      const message =
        options.gateway === undefined
          ? t('An embedded job ends with this command, so --detach needs --gateway.')
          : t('A SQL Gateway runs only SQL. Package a Java main, and submit it with "flink run".');
      throw new LakelabError('bad-usage', message, { blame: 'setup' });
    }
    if (options.resume && source.language !== 'sql')
      throw new LakelabError('bad-usage', t('Only a SQL script can be resumed.'), { blame: 'setup' });
    let runtime: Runtime | undefined;
    terminal.lab.on('resolved', (_, resolved) => (runtime = resolved));
    if (options.gateway !== undefined) {
      const gateway = gatewayFromCommandLine(options.gateway, options.warehouse);
      // They would not end with this process, as embedded ones do.
      const stopJobs = () => Promise.all(options.detach ? [] : terminal.lab.jobs.map((job) => job.cancel()));
      return runSql({ ...source, gateway }, args, options, terminal).finally(stopJobs);
    }
    const exitCode = await (source.language === 'sql' ? runSql : runMain)(source, args, options, terminal);
    if (
      exitCode === 0 &&
      !options.json &&
      runtime &&
      canHaveArchive(runtime) &&
      !(await archiveOptions(runtime)).length
    ) {
      terminal.progress.note(t('Tip: after "lakelab warm {0}", once, runs start twice as fast.', file));
    }
    return exitCode;
  });
}

async function runSql(source: Source, args: string[], options: RunOptions, terminal: LabTerminal): Promise<number> {
  const { lab, reporter, progress, task, fail } = terminal;
  if (args.length > 0) {
    throw new LakelabError('bad-usage', t('A script takes no arguments. Run one file at a time.'), { blame: 'setup' });
  }
  const usesOurWarehouse = !options.warehouse && usesWarehouseVariable(source.text);
  if (options.reset && !usesOurWarehouse) {
    const message = t('--reset empties only .lakelab/warehouse, which this run does not use. Nothing was deleted.');
    throw new LakelabError('bad-usage', message, { blame: 'setup' });
  }
  if (options.reset) await lab.resetWarehouse(source.workspace);
  lab.on('output', (stream, text) => void reporter.event({ type: 'output', stream, text }));
  if (options.verbose) lab.on('log', (line) => progress.note(line));

  const jobs: Job[] = [];
  const listener: RunListener = (event) => {
    if (event.type === 'job') {
      jobs.push(event.job);
      void event.job.ended.then(() => (event.job.error ? fail(event.job.error) : reporter.event(event)));
    }
    return reporter.event(event);
  };
  const warehouse = options.warehouse && path.resolve(options.warehouse);
  await lab
    .runSql({ ...source, session: 'script', warehouse, resumes: options.resume }, listener, task)
    .catch((error: unknown) => {
      if (!(error instanceof LakelabError && error.code === 'already-exists' && usesOurWarehouse)) throw error;
      throw new LakelabError(
        error.code,
        `${error.message} ${t('Or start from an empty warehouse with --reset.')}`,
        error.facts,
      );
    });

  if (options.detach) return 0;
  if (jobs.some((job) => job.isRunning)) progress.show(t('Waiting for the running jobs. Ctrl+C stops them.'));
  await Promise.race([aborted(task.signal), Promise.all(jobs.map((job) => job.ended))]);
  task.signal.throwIfAborted();
  return 0;
}

async function runMain(
  source: Source & { file: string },
  args: string[],
  _: RunOptions,
  terminal: LabTerminal,
): Promise<number> {
  const { lab, reporter, progress, task } = terminal;
  lab.on('log', (line) => progress.note(line));
  let input: AsyncIterator<Buffer, undefined> | undefined;
  const readInput = async () =>
    (await (input ??= process.stdin[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>).next()).value;
  try {
    const { exitCode, error } = await lab.runMain(
      { ...source, args, readInput },
      (event) => reporter.event(event),
      task,
    );
    if (error) reporter.error(error);
    return exitCode;
  } finally {
    if (input) process.stdin.destroy();
  }
}
