import { t } from '@vscode/l10n';
import type { Task } from '../../common/task';
import type { JavaClass } from '../jdwp/classes';
import { only } from '../jdwp/events';
import type { Handler } from '../jdwp/requests';
import type { Vm } from '../jdwp/vm';
import type { DebugSources } from '../sources';

export interface BreakpointState {
  isBound: boolean;
  /** Where it ended up, in the text that the user sees. */
  line?: number;
  /** Why it is not bound. */
  message?: string;
}

/** What a breakpoint has to work with, in one JVM. */
export interface Arming {
  vm: Vm;
  sources: DebugSources;
  task: Task;
  /** Asks for events, until the breakpoint is taken away. */
  request(kind: 'classPrepared' | 'breakpoint' | 'exception', filters: Buffer[], handle: Handler): Promise<void>;
  report(state: BreakpointState): void;
  log: (text: string) => void;
}

/** Says where and when to halt. It knows no JVM, so it outlives a restart. */
export interface Breakpoint {
  /** Equal for two that mean the same. */
  key: string;
  /** A LakelabError says why it cannot bind. */
  arm(arming: Arming): Promise<void>;
}

export interface Classes {
  /** As JDWP takes it, with `*` at one end. It may match more than `include` does. */
  pattern: string;
  include(name: string): boolean;
}

/** Visits each such class once, from any class loader: those loaded by now, and later ones before their code runs. */
export async function forEachClass(
  arming: Arming,
  classes: Classes,
  visit: (type: JavaClass) => Promise<void>,
): Promise<void> {
  const visits = new Map<JavaClass, Promise<void>>();
  const visitOnce = (type: JavaClass) => visits.get(type) ?? visits.set(type, visit(type)).get(type);
  await arming.request('classPrepared', [only.inClasses(classes.pattern)], async ({ type }) => {
    if (type && classes.include(type.name)) await visitOnce(type);
    return undefined;
  });
  const loaded = await arming.vm.loadedClasses((name) => classes.include(name));
  await Promise.all(loaded.map(async (type) => visitOnce(type)));
}

export const waitingForClass = (): BreakpointState => ({
  isBound: false,
  message: t('It binds when its class is loaded.'),
});
