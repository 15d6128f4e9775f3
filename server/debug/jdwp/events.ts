import type { JavaClass, Location } from './classes';
import { JavaThread } from './threads';
import { asObject, type JavaObject, readValue, type Value } from './values';
import type { Vm } from './vm';
import { byte, id, int, MalformedPacket, type Reader, string } from './wire';

export const EVENT_KINDS = { step: 1, breakpoint: 2, exception: 4, classPrepared: 8, vmStart: 90, vmDeath: 99 };
export const SUSPEND = { none: 0, thread: 1, all: 2 };

export interface VmEvent {
  request: number;
  /** Absent only when the JVM ends. */
  threadId?: bigint;
  location?: Location;
  type?: JavaClass;
  exception?: JavaObject;
  /** Where the exception will be caught, if anywhere. */
  catcher?: Location;
}

/** All that happened to one thread at one instruction. It was suspended once for them all. */
export interface EventSet {
  suspended: number;
  thread?: JavaThread;
  events: VmEvent[];
}

const STEP_DEPTHS = { into: 0, over: 1, out: 2 };
const STEP_BY_LINE = 1;

export type StepDepth = keyof typeof STEP_DEPTHS;

/** Narrow down what a request reports. A class pattern may start or end with `*`. */
export const only = {
  inClasses: (pattern: string) => Buffer.concat([byte(5), string(pattern)]),
  outsideClasses: (pattern: string) => Buffer.concat([byte(6), string(pattern)]),
  at: (location: Location) => Buffer.concat([byte(7), location.toWire()]),
  exceptions: (type: JavaClass | null, caught: boolean, uncaught: boolean) =>
    Buffer.concat([byte(8), id(type), byte(Number(caught)), byte(Number(uncaught))]),
  step: (thread: JavaThread, depth: StepDepth) =>
    Buffer.concat([byte(10), id(thread), int(STEP_BY_LINE), int(STEP_DEPTHS[depth])]),
};

export async function readEventSet(vm: Vm, reader: Reader): Promise<EventSet> {
  const suspended = reader.byte();
  const events = await Promise.all(reader.list(() => readEvent(vm, reader)));
  const threadId = events[0]?.threadId;
  return { suspended, events, thread: threadId ? new JavaThread(vm, threadId) : undefined };
}

/** Takes all of its bytes before it first waits. */
async function readEvent(vm: Vm, reader: Reader): Promise<VmEvent> {
  const [kind, request] = [reader.byte(), reader.int()];
  if (kind === EVENT_KINDS.vmDeath) return { request };
  const common = { request, threadId: reader.id() };
  switch (kind) {
    case EVENT_KINDS.vmStart:
      return common;
    case EVENT_KINDS.step:
    case EVENT_KINDS.breakpoint:
      return { ...common, location: await vm.readLocation(reader) };
    case EVENT_KINDS.classPrepared:
      return { ...common, type: vm.readLoadedClass(reader) };
    case EVENT_KINDS.exception: {
      // A cut-off value must reject with the others, or nobody would hear the first location's failure.
      const [location, exception, catcher] = await Promise.all([
        vm.readLocation(reader),
        new Promise<Value>((resolve) => resolve(readValue(vm, reader))),
        vm.readLocation(reader),
      ]);
      return { ...common, location, exception: asObject(exception), catcher };
    }
    default:
      throw new MalformedPacket(`A JDWP event of the kind ${kind}`);
  }
}
