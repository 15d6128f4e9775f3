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
import type { Role } from './engine';
import { sqlEngineLaunch } from './engineLaunch';
import { Jvm } from './jvm';
import { warmUp } from './warmUp';

// A class archive holds the classes that a run loads, already parsed. It halves the start of a JVM.

const FIRST_JDK_WITH_DYNAMIC_ARCHIVES = 13;
const FIRST_JDK_WITH_AOT_PROFILES = 25;
/** Each is about 180 MB. */
const ARCHIVES_KEPT = 6;
/** Most others, such as an agent, a collector or --add-opens, make the JVM put an AOT cache aside. */
const HARMLESS_OPTION = /^-(D|Xm|Xss|Xlog)/;

const KINDS = {
  dynamic: { write: '-XX:ArchiveClassesAtExit', read: '-XX:SharedArchiveFile' },
  // It has them linked too, with the profiles that the compiler needs. A JVM that is being debugged cannot use it.
  aot: { write: '-XX:AOTCacheOutput', read: '-XX:AOTCache' },
};
type Kind = keyof typeof KINDS;

function kindFor({ tools }: Runtime, role: Role): Kind {
  const isPlain = role === 'run' && tools.jvmOptions.every((option) => HARMLESS_OPTION.test(option));
  return isPlain && tools.jdk.major >= FIRST_JDK_WITH_AOT_PROFILES ? 'aot' : 'dynamic';
}

function entryFor({ tools, steady }: Runtime, kind: Kind): Entry {
  const classes = fingerprint([path.join(tools.jdk.home, 'lib', 'modules'), ...steady]);
  return { kind: 'archives', key: [kind, tools.jdk, classes] };
}

export function canHaveArchive({ tools, steady, runner }: Runtime): boolean {
  return tools.jdk.major >= FIRST_JDK_WITH_DYNAMIC_ARCHIVES && steady.length > 0 && runner.sqlComplaint === undefined;
}

/** The options that use the archive, or none if it has not been built. Never builds it. */
export async function archiveOptions(runtime: Runtime, role: Role = 'run'): Promise<string[]> {
  const kind = kindFor(runtime, role);
  const archive = await runtime.tools.cache.peek<string>(entryFor(runtime, kind));
  return archive ? [`${KINDS[kind].read}=${archive}`] : [];
}

export async function buildArchives(runtime: Runtime, task: Task): Promise<void> {
  if (!canHaveArchive(runtime)) return;
  for (const role of ['run', 'debug'] as const) await buildArchive(runtime, kindFor(runtime, role), task);
}

/** Runs the warm-up script in a JVM that gives way to all others, and has that JVM write the archive as it ends. */
async function buildArchive(runtime: Runtime, kind: Kind, task: Task): Promise<void> {
  await runtime.tools.cache.get(entryFor(runtime, kind), task, async (folder) => {
    task.report(t('Building the start-up cache'));
    const unfinished = path.join(folder, 'unfinished.jsa');
    await rm(unfinished, { force: true });
    const write = `${KINDS[kind].write}=${path.basename(unfinished)}`;
    const jvm = new Jvm(sqlEngineLaunch({ ...runtime, appended: [] }, folder, [write]));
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
