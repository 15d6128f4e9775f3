import { EventEmitter } from 'node:events';
import { ifFailsWith, JdwpError } from './commands';
import { EVENT_KINDS, readEventSet, SUSPEND, type VmEvent } from './events';
import type { JavaThread } from './threads';
import type { Vm } from './vm';
import { byte, id, int, list, type Reader } from './wire';

/** Why a thread is to stay suspended. */
export interface Halt {
  reason: 'breakpoint' | 'function breakpoint' | 'exception' | 'step' | 'pause';
  breakpointId?: number;
  description?: string;
  event?: VmEvent;
  /** Called once the thread is held, and can be let go. */
  onHeld?: () => void;
}

/** Runs while the event's thread is suspended, which goes on afterwards unless it gives a halt. */
export type Handler = (event: VmEvent, thread: JavaThread) => Promise<Halt | undefined>;

export type Cancel = () => Promise<void>;

/** What we have asked the JVM to report. Each event suspends its own thread and no other. */
export class Requests extends EventEmitter<{ halt: [thread: JavaThread, halts: Halt[]]; failure: [error: unknown] }> {
  private readonly handlers = new Map<number, { kind: keyof typeof EVENT_KINDS; handle: Handler }>();
  private readonly unanswered = new Set<Promise<unknown>>();
  private letStart!: () => void;
  private readonly mayStart = new Promise<void>((resolve) => (this.letStart = resolve));

  constructor(private readonly vm: Vm) {
    super();
  }

  /** Lets a JVM that waits before its first line go on. */
  start(): void {
    this.letStart();
  }

  async add(kind: keyof typeof EVENT_KINDS, filters: Buffer[], handle: Handler): Promise<Cancel> {
    const kindByte = byte(EVENT_KINDS[kind]);
    const answered = this.vm.send('EventRequest.Set', kindByte, byte(SUSPEND.thread), list(filters)).then((reply) => {
      const request = reply.int();
      this.handlers.set(request, { kind, handle });
      return request;
    });
    this.unanswered.add(answered);
    const request = await answered.finally(() => this.unanswered.delete(answered));
    return async () => {
      if (this.handlers.delete(request))
        await this.vm.send('EventRequest.Clear', kindByte, int(request)).catch(unlessGone);
    };
  }

  receive(composite: Reader): void {
    this.dispatch(composite).catch((error: unknown) => {
      // Without its events, a thread could stay suspended unseen.
      if (!(error instanceof JdwpError)) this.vm.connection.close();
    });
  }

  private async dispatch(composite: Reader): Promise<void> {
    const { suspended, thread, events } = await readEventSet(this.vm, composite);
    // An event can overtake the reply that names its request.
    await Promise.allSettled(this.unanswered);
    if (suspended === SUSPEND.all) {
      await this.mayStart;
      await this.vm.send('VirtualMachine.Resume');
    }
    if (suspended !== SUSPEND.thread || !thread) return;

    const isInOurCall = this.vm.calls.has(thread.id);
    const halts: Halt[] = [];
    for (const event of events) {
      const handler = this.handlers.get(event.request);
      if (isInOurCall && handler?.kind !== 'classPrepared') continue;
      const halt = await handler?.handle(event, thread).catch((error: unknown) => void this.emit('failure', error));
      if (halt) halts.push({ ...halt, event });
    }
    if (isInOurCall) await this.vm.send('ThreadReference.Resume', id(thread));
    else if (halts.length === 0 || !this.emit('halt', thread, halts)) await thread.resume();
  }
}

/** For a `catch`, where the end of the JVM or of a thread does the same as the command would have. */
export function unlessGone(error: unknown): undefined {
  return ifFailsWith(['VM_DEAD', 'INVALID_THREAD', 'INVALID_OBJECT'], undefined)(error);
}
