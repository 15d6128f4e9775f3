import { EventEmitter, once } from 'node:events';
import { asLakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { Armed, type Surroundings } from './breakpoints/armed';
import { atMethod } from './breakpoints/atMethod';
import type { Breakpoint } from './breakpoints/breakpoint';
import { Holds } from './holds';
import type { StepDepth } from './jdwp/events';
import { type Halt, unlessGone } from './jdwp/requests';
import type { JavaThread } from './jdwp/threads';
import type { Vm } from './jdwp/vm';
import type { DebugSources } from './sources';
import { Steps } from './stepping';

const ONCE = 'once';

interface DebuggerEvents {
  attached: [];
  resumed: [threadId?: bigint];
  halted: [thread: JavaThread, halts: Halt[]];
  breakpointChanged: [breakpoint: Armed];
  log: [text: string];
}

/** One JVM, for as long as a debugger is attached to it. */
export interface Debuggee extends Surroundings {
  holds: Holds;
  steps: Steps;
}

/** Halts, steps and resumes one JVM at a time. Its breakpoints go on to the next. It knows nothing of DAP. */
export class Debugger extends EventEmitter<DebuggerEvents> {
  /** Else only the thread that hits is held, and Flink's other threads keep its cluster alive. */
  holdsAllThreads = false;
  debuggee?: Debuggee;
  private readonly groups = new Map<string, Armed[]>();
  private lastId = 0;

  /** Resolves once the breakpoints are in place. */
  async attach(vm: Vm, sources: DebugSources, task: Task): Promise<void> {
    await this.detach();
    const log = (text: string) => void this.emit('log', text);
    const debuggee = (this.debuggee = { vm, sources, task, log, holds: new Holds(vm), steps: new Steps() });
    const onFailure = (error: unknown) => this.debuggee === debuggee && log(asLakelabError(error).message);
    const fail = (error: unknown) =>
      void Promise.reject(error as Error)
        .catch(unlessGone)
        .catch(onFailure);
    vm.requests.on('failure', fail).on('halt', (thread, halts) => void this.hold(debuggee, thread, halts).catch(fail));
    await Promise.all([...this.groups.values()].flat().map((breakpoint) => breakpoint.arm(debuggee)));
    this.emit('attached');
  }

  /** Leaves the JVM as it was found, running. */
  async detach(): Promise<void> {
    const { vm, holds, steps } = this.debuggee ?? {};
    this.debuggee = undefined;
    vm?.requests.removeAllListeners();
    await Promise.all([steps?.endAll(), ...[...this.groups.values()].flat().map((breakpoint) => breakpoint.disarm())]);
    await holds?.release().catch(unlessGone);
  }

  /** Replaces those of a group, such as a file. One that is unchanged keeps its count of hits. */
  async setBreakpoints(group: string, breakpoints: Breakpoint[]): Promise<Armed[]> {
    const old = this.groups.get(group) ?? [];
    const create = (breakpoint: Breakpoint) =>
      new Armed(++this.lastId, breakpoint, (changed) => this.emit('breakpointChanged', changed));
    const all = breakpoints.map((each) => old.find(({ breakpoint }) => breakpoint.key === each.key) ?? create(each));
    this.groups.set(group, all);
    const { debuggee } = this;
    await Promise.all([
      ...old.filter((each) => !all.includes(each)).map((each) => each.disarm()),
      ...all.filter((each) => !old.includes(each)).map(async (each) => debuggee && each.arm(debuggee)),
    ]);
    return all;
  }

  /** Whichever of these methods is reached first halts, and then none of them does. */
  async stopOnceAt(methods: string[]): Promise<void> {
    await this.setBreakpoints(
      ONCE,
      methods.map((method) => atMethod(method, {})),
    );
  }

  async step(thread: JavaThread, depth: StepDepth): Promise<void> {
    if (!this.debuggee) return;
    const { steps, sources, task } = this.debuggee;
    const [{ location: start } = {}] = await thread.frames();
    await steps.begin(
      thread,
      depth,
      start && depth !== 'out' ? (next) => sources.isRestOfLine(start, next, task) : undefined,
    );
    await this.resume(thread.id);
  }

  /** Without a thread, all that are held. */
  async resume(threadId?: bigint): Promise<void> {
    await this.debuggee?.holds.release(threadId).catch(unlessGone);
    this.emit('resumed', threadId);
  }

  /** Resolves when a thread that is held, or is about to be, has gone on again. */
  async untilResumed(thread: JavaThread): Promise<void> {
    let wasHeld = false;
    const note = (halted: JavaThread) => void (wasHeld ||= halted === thread);
    const hasGoneOn = () => wasHeld && this.debuggee?.holds.get(thread.id) !== thread;
    this.on('halted', note);
    while (!hasGoneOn()) await once(this, 'resumed');
    this.off('halted', note);
  }

  private async hold({ holds, steps }: Debuggee, thread: JavaThread, halts: Halt[]): Promise<void> {
    await holds.add(thread);
    await steps.end(thread.id);
    const single = this.groups.get(ONCE) ?? [];
    if (halts.some(({ breakpointId }) => single.some(({ id }) => id === breakpointId))) await this.stopOnceAt([]);
    if (this.holdsAllThreads) await holds.holdAll();
    // A step that ends on a breakpoint has hit that breakpoint.
    this.emit(
      'halted',
      thread,
      halts.toSorted((a, b) => Number(a.reason === 'step') - Number(b.reason === 'step')),
    );
    for (const { onHeld } of halts) onHeld?.();
  }
}
