import { Mutex } from 'async-mutex';
import { unlessGone } from './jdwp/requests';
import { JavaThread } from './jdwp/threads';
import type { Vm } from './jdwp/vm';
import { id } from './jdwp/wire';

/** Which threads stand still. Each is suspended exactly once, or it could not run the calls of an expression. */
export class Holds {
  areAllHeld = false;
  private readonly held = new Map<bigint, JavaThread>();
  private readonly turn = new Mutex();

  constructor(private readonly vm: Vm) {}

  get isAnyHeld(): boolean {
    return this.areAllHeld || this.held.size > 0;
  }

  has(threadId: bigint): boolean {
    return this.held.has(threadId);
  }

  /** Undefined while it runs. */
  get(threadId: bigint): JavaThread | undefined {
    if (this.areAllHeld && !this.held.has(threadId)) this.held.set(threadId, new JavaThread(this.vm, threadId));
    return this.held.get(threadId);
  }

  /** Takes over a thread that an event has suspended. */
  add(thread: JavaThread): Promise<void> {
    return this.turn.runExclusive(async () => {
      this.held.set(thread.id, thread);
      if (this.areAllHeld) await this.suspendOnceLess(thread);
    });
  }

  holdAll(): Promise<void> {
    return this.turn.runExclusive(async () => {
      if (this.areAllHeld) return;
      await this.vm.send('VirtualMachine.Suspend');
      await Promise.all([...this.held.values()].map((thread) => this.suspendOnceLess(thread)));
      this.areAllHeld = true;
    });
  }

  /** Lets this thread run; or all, if all were held or none is named. */
  release(threadId?: bigint): Promise<void> {
    return this.turn.runExclusive(async () => {
      const wereAllHeld = this.areAllHeld;
      const threads = [...this.held.values()].filter(({ id }) => wereAllHeld || (threadId ?? id) === id);
      for (const { id } of threads) this.held.delete(id);
      this.areAllHeld = false;
      const calling = threads.filter(({ id }) => this.vm.calls.has(id));
      const idle = threads.filter((thread) => !calling.includes(thread));
      for (const thread of calling) thread.resume().catch(unlessGone);
      await Promise.all(idle.map((thread) => (wereAllHeld ? thread.letObjectsGo() : thread.resume())));
      if (wereAllHeld) await this.vm.send('VirtualMachine.Resume');
    });
  }

  private async suspendOnceLess(thread: JavaThread): Promise<void> {
    await this.vm.send('ThreadReference.Resume', id(thread));
  }
}
