import { t } from '@vscode/l10n';
import os from 'node:os';
import path from 'node:path';
import { Cache } from '../common/cache';
import { asLakelabError, isCancellation, LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { readText } from '../common/text';
import { Lab, type Source } from '../lab';
import { HumanReporter } from './humanReporter';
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
  json?: boolean;
  verbose?: boolean;
}

export interface Terminal {
  lab: Lab;
  reporter: Reporter;
  progress: Progress;
  task: Task;
  /** Stops the work, which then ends with this error. */
  fail: (error: LakelabError) => void;
}

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** Gives a command its lab, and turns however it ends into a report and an exit code. No JVM is left. */
export async function withLab(options: ToolOptions, command: (terminal: Terminal) => Promise<number>): Promise<number> {
  const { javaHome, maven: mavenPath, mavenSettings, jvmOption: jvmOptions = [] } = options;
  const toolchain = { cache: new Cache(), javaHome, mavenPath, mavenSettings, jvmOptions };
  const lab = new Lab(() => ({ toolchain, usualStack: {}, idleMs: LONGEST_TIMEOUT_MS }));
  const progress = new Progress();
  const reporter = options.json ? new JsonReporter(progress) : new HumanReporter(progress, options.verbose);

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
    return await command({ lab, reporter, progress, task, fail: (error) => stop.abort(error) });
  } catch (thrown) {
    if (isCancellation(thrown)) return stoppedWith;
    const error = asLakelabError(thrown);
    reporter.error(error);
    return error.facts.blame === 'input' ? 1 : 2;
  } finally {
    await lab.dispose();
    reporter.end();
  }
}

export async function readSource(name: string, { paimon, flink }: ToolOptions): Promise<Source & { file: string }> {
  const file = path.resolve(name);
  const extension = path.extname(file).toLowerCase();
  const text = await readText(file);
  if (!['.sql', '.fsql', '.java'].includes(extension)) {
    const message = t('Lakelab runs .sql and .java files, and {0} is neither.', name);
    throw new LakelabError('unknown-file-type', message, { blame: 'setup' });
  }
  return {
    language: extension === '.java' ? 'java' : 'sql',
    file,
    text,
    workspace: process.cwd(),
    stack: { paimon, flink },
  };
}
