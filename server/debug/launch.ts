import { existsSync } from 'node:fs';
import { aborted, type Task } from '../common/task';
import type { Debugging } from '../engine/run';
import { Library, libraryOf } from '../sources/library';
import { findJdk } from '../toolchain/jdk';
import { STACK_JDKS } from '../toolchain/stack';
import type { Toolchain } from '../toolchain/toolchain';
import type { Debugger } from './debugger';
import { dial } from './jdwp/sockets';
import { DebugSources } from './sources';

export interface Preparations {
  checkouts: string[];
  /** Resolves once the first breakpoints have been set. */
  configured: Promise<void>;
  task: Task;
  isRestart: boolean;
}

/** Runs a program of ours under a debugger, which has let go of its JVM by the time this settles. */
export async function underDebugger<T>(
  debug: Debugger,
  { checkouts, configured, task, isRestart }: Preparations,
  run: (debugging: Debugging) => Promise<T>,
): Promise<T> {
  const ended = new AbortController();
  let stopped: Promise<void> | undefined;
  const debugging: Debugging = {
    isRestart,
    async attach(jvm, vm, signal, main) {
      const stop = () => {
        // Letting a held thread go would let it finish what the user has just stopped, such as a commit.
        stopped = debug.debuggee?.holds.isAnyHeld ? jvm.kill() : debug.detach();
      };
      signal.addEventListener('abort', stop, { signal: ended.signal });
      const { runtime } = jvm;
      await Promise.race([configured, aborted(signal)]);
      await debug.attach(vm, new DebugSources(libraryOf(runtime, checkouts), runtime.sourceFolders, main), task);
    },
  };
  try {
    return await run(debugging);
  } finally {
    ended.abort();
    await stopped;
    await debug.detach();
  }
}

export interface Address {
  host: string;
  port: number;
  /** Where the sources of the program's own classes are. */
  sourceFolders: string[];
}

/** Debugs a JVM that is not ours, until it ends or the task is stopped. It runs on afterwards. */
export async function attachTo(
  { host, port, sourceFolders }: Address,
  debug: Debugger,
  toolchain: Toolchain,
  { checkouts, configured, task }: Preparations,
): Promise<{ ended: Promise<void> }> {
  const tools = { ...toolchain, jdk: await findJdk(STACK_JDKS, toolchain.javaHome) };
  const vm = await dial(host, port);
  const follow = async () => {
    const jars = (await vm.classpath()).filter((file) => file.endsWith('.jar') && existsSync(file));
    const library = new Library(
      tools,
      jars.map((file) => ({ file })),
      checkouts,
    );
    await Promise.race([configured, aborted(task.signal)]);
    await debug.attach(vm, new DebugSources(library, sourceFolders), task);
    vm.requests.start();
    await Promise.race([vm.connection.closed, aborted(task.signal)]);
  };
  return { ended: follow().finally(() => debug.detach().finally(() => vm.connection.close())) };
}
