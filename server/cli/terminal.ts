import { t } from '@vscode/l10n';
import os from 'node:os';
import { Cache } from '../common/cache';
import { asLakelabError, exitCodeFor, isCancellation, type LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import type { Toolchain } from '../toolchain/toolchain';
import { JsonReporter } from './jsonReporter';
import { Progress } from './progress';
import type { Reporter } from './reporter';

export interface ToolOptions {
  paimon?: string;
  flink?: string;
  javaHome?: string;
  jvmOption?: string[];
  maven?: string;
  mavenSettings?: string;
  checkout?: string[];
  json?: boolean;
  verbose?: boolean;
}

export interface Terminal {
  toolchain: Toolchain;
  reporter: Reporter;
  progress: Progress;
  task: Task;
  /** Stops the work, which then ends with this error. */
  fail: (error: LakelabError) => void;
}

/** Turns however a command ends into a report and an exit code. */
export async function withTerminal(
  options: ToolOptions,
  command: (terminal: Terminal) => Promise<number>,
): Promise<number> {
  const { javaHome, maven: mavenPath, mavenSettings, jvmOption: jvmOptions = [] } = options;
  const toolchain = { cache: new Cache(), javaHome, mavenPath, mavenSettings, jvmOptions };
  const progress = new Progress();
  const reporter = options.json
    ? new JsonReporter(progress)
    : new (await import('./humanReporter')).HumanReporter(progress, options.verbose);

  const stop = new AbortController();
  let stoppedWith = 1;
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    // Once: a second Ctrl+C ends us at once, and the JVM follows.
    process.once(signal, () => {
      stoppedWith = 128 + os.constants.signals[signal];
      progress.show(t('Stopping'));
      stop.abort();
    });
  }
  // As when piped into head.
  process.stdout.on('error', () => {
    stoppedWith = 0;
    stop.abort();
  });

  try {
    const task = { signal: stop.signal, report: (text: string) => progress.show(text) };
    return await command({ toolchain, reporter, progress, task, fail: (error) => stop.abort(error) });
  } catch (thrown) {
    if (isCancellation(thrown)) return stoppedWith;
    const error = asLakelabError(thrown);
    reporter.error(error);
    return exitCodeFor(error);
  } finally {
    reporter.end();
  }
}
