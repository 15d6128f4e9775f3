import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { type Entry, fingerprint } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import type { Runtime } from '../toolchain/runtime';
import { tether } from '../toolchain/tool';
import { sqlEngineLaunch } from './engineLaunch';
import { Jvm } from './jvm';
import { warmUp } from './warmUp';

// A class archive (AppCDS) holds the classes that a run loads, already parsed. It halves the start of a JVM.

const FIRST_JDK_WITH_DYNAMIC_ARCHIVES = 13;
/** Each is about 170 MB. */
const ARCHIVES_KEPT = 5;

function entryFor({ tools, steady }: Runtime): Entry {
  return { kind: 'archives', key: [tools.jdk, fingerprint([path.join(tools.jdk.home, 'lib', 'modules'), ...steady])] };
}

export function canHaveArchive({ tools, steady, runner }: Runtime): boolean {
  return tools.jdk.major >= FIRST_JDK_WITH_DYNAMIC_ARCHIVES && steady.length > 0 && runner.sqlComplaint === undefined;
}

/** The options that use the archive, or none if it has not been built. Never builds it. */
export async function archiveOptions(runtime: Runtime): Promise<string[]> {
  const archive = await runtime.tools.cache.peek<string>(entryFor(runtime));
  return archive ? [`-XX:SharedArchiveFile=${archive}`] : [];
}

/** Runs the warm-up script in a JVM that gives way to all others, and has that JVM write the archive as it ends. */
export async function buildArchive(runtime: Runtime, task: Task): Promise<void> {
  if (!canHaveArchive(runtime)) return;
  await runtime.tools.cache.get(entryFor(runtime), task, async (folder) => {
    task.report(t('Building the start-up cache'));
    const unfinished = path.join(folder, 'unfinished.jsa');
    await rm(unfinished, { force: true });
    const jvm = new Jvm(
      sqlEngineLaunch({ ...runtime, appended: [] }, folder, [`-XX:ArchiveClassesAtExit=${unfinished}`]),
    );
    // Writing takes seconds, in which the JVM would not notice that we are gone.
    const untie = jvm.pid === undefined ? undefined : tether(jvm.pid, task.signal);
    try {
      if (jvm.pid !== undefined) os.setPriority(jvm.pid, os.constants.priority.PRIORITY_LOW);
      await warmUp(jvm, runtime, task.signal);
    } finally {
      await jvm.close();
      untie?.();
    }
    task.signal.throwIfAborted();
    const { status, log } = await jvm.exited;
    if (status !== 0 || !existsSync(unfinished)) {
      const message = t('This JDK could not write a start-up cache. Runs work without it, but start more slowly.');
      throw new LakelabError('archive-failed', message, { blame: 'setup', detail: log });
    }
    const archive = path.join(folder, 'classes.jsa');
    await rename(unfinished, archive);
    await removeOldArchives(path.dirname(folder));
    return { value: archive, outputs: [archive] };
  });
}

async function removeOldArchives(folder: string): Promise<void> {
  const files = await glob('*/classes.jsa', { cwd: folder, absolute: true });
  const dated = await Promise.all(files.map(async (file) => ({ file, usedAt: (await stat(file)).atimeMs })));
  for (const { file } of dated.sort((a, b) => b.usedAt - a.usedAt).slice(ARCHIVES_KEPT)) {
    // Windows refuses while a JVM has it open, which is reason enough to keep it.
    await rm(file, { force: true }).catch(() => undefined);
  }
}
