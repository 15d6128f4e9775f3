import { t } from '@vscode/l10n';
import { Mutex, withTimeout } from 'async-mutex';
import { setTimeout as sleep } from 'node:timers/promises';
import { LakelabError } from '../../common/errors';
import { lazily } from '../../common/lazily';
import type { Location, Method } from './classes';
import { ifFailsWith } from './commands';
import { asObject, JavaObject, readValue, type Value, valueToWire } from './values';
import type { Vm } from './vm';
import { id, int, list, type Reader, string } from './wire';

const INVOKE_SINGLE_THREADED = 1;
const CALL_PATIENCE_MS = 5000;

export interface CallResult {
  value: Value;
  thrown?: JavaObject;
}

interface RawFrame {
  id: bigint;
  location: Promise<Location | undefined>;
}

function stillCalling(): LakelabError {
  const message = t(
    'A call has not returned after {0} seconds; it may wait for a thread that is held. Continue, to let it finish.',
    CALL_PATIENCE_MS / 1000,
  );
  return new LakelabError('call-pending', message, { blame: 'input' });
}

/** A thread for as long as it is suspended. Each suspension has its own. */
export class JavaThread {
  /** A call makes the JVM forget its frame ids, so calls and reads of frames take turns. */
  private readonly turn = withTimeout(new Mutex(), CALL_PATIENCE_MS, stillCalling());
  private readonly kept: JavaObject[] = [];
  private rawFrames?: Promise<RawFrame[]>;

  constructor(
    readonly vm: Vm,
    readonly id: bigint,
  ) {}

  readonly name = lazily(async () => (await this.vm.send('ThreadReference.Name', id(this))).string());

  readonly frames = lazily(async (): Promise<Frame[]> => {
    const raw = await this.turn.runExclusive(() => this.readFrames());
    const locations = await Promise.all(raw.map(({ location }) => location));
    return locations.flatMap((location, depth) => (location ? new Frame(this, depth, location) : []));
  });

  askFrame(command: 'StackFrame.GetValues' | 'StackFrame.ThisObject', depth: number, ...parts: Buffer[]) {
    return this.turn.runExclusive(async () =>
      this.vm.send(command, id(this), id((await this.readFrames())[depth] ?? null), ...parts),
    );
  }

  /** Runs a method in this thread, while any other that is held stays so. */
  async call(method: Method, receiver: JavaObject | undefined, args: Value[]): Promise<CallResult> {
    const { owner } = method;
    const tail = [id(method), list(args.map(valueToWire)), int(INVOKE_SINGLE_THREADED)];
    const ofStatic = owner.isInterface ? 'InterfaceType.InvokeMethod' : 'ClassType.InvokeMethod';
    const called = this.turn.runExclusive(() => {
      this.rawFrames = undefined;
      const sent = receiver
        ? this.vm.send('ObjectReference.InvokeMethod', id(receiver), id(this), id(owner), ...tail)
        : this.vm.send(ofStatic, id(owner), id(this), ...tail);
      this.vm.calls.set(this.id, sent);
      return sent.finally(() => this.vm.calls.delete(this.id));
    });
    const reply = await Promise.race([called, sleep(CALL_PATIENCE_MS, undefined, { ref: false })]);
    if (!reply) throw stillCalling();
    const [value, thrown] = [readValue(this.vm, reply), asObject(readValue(this.vm, reply))];
    await this.keep(thrown ?? asObject(value));
    return { value, thrown };
  }

  async createString(text: string): Promise<JavaObject> {
    const reply = await this.vm.send('VirtualMachine.CreateString', string(text));
    const created = new JavaObject(this.vm, reply.id(), 's');
    await this.keep(created);
    return created;
  }

  /** The JVM suspends a thread anew when a call of ours returns, so that is waited for. */
  async resume(): Promise<void> {
    await this.vm.calls.get(this.id)?.catch(() => undefined);
    await Promise.all([this.letObjectsGo(), this.vm.send('ThreadReference.Resume', id(this))]);
  }

  async letObjectsGo(): Promise<void> {
    await Promise.all(
      this.kept.splice(0).map((object) => this.vm.send('ObjectReference.EnableCollection', id(object))),
    );
  }

  /** Nothing in the program refers to what we had it make. */
  private async keep(object?: JavaObject): Promise<void> {
    if (!object) return;
    await this.vm.send('ObjectReference.DisableCollection', id(object));
    this.kept.push(object);
  }

  private readFrames(): Promise<RawFrame[]> {
    const read = (reply: Reader) => reply.list(() => ({ id: reply.id(), location: this.vm.readLocation(reply) }));
    return (this.rawFrames ??= this.vm.send('ThreadReference.Frames', id(this), int(0), int(-1)).then(read));
  }
}

export class Frame {
  constructor(
    readonly thread: JavaThread,
    readonly depth: number,
    readonly location: Location,
  ) {}

  readonly thisObject = lazily(async () => {
    const { isStatic, hasCode } = this.location.method;
    if (isStatic || !hasCode) return undefined;
    return asObject(readValue(this.thread.vm, await this.thread.askFrame('StackFrame.ThisObject', this.depth)));
  });

  /** Those that have a value here, in the order of their slots. Without -g, only the parameters, as arg0 and so on. */
  readonly locals = lazily(async (): Promise<Map<string, Value>> => {
    const { method, index } = this.location;
    const declared = (await method.variables())?.filter(({ start, end }) => start <= index && index < end);
    const visible = (declared ?? parametersOf(method)).filter(({ name }) => name !== 'this');
    if (visible.length === 0 || !method.hasCode) return new Map();
    visible.sort((a, b) => a.slot - b.slot);
    const slots = list(
      visible.map(({ slot, signature }) => Buffer.concat([int(slot), Buffer.from(signature.charAt(0))])),
    );
    const reply = await this.thread
      .askFrame('StackFrame.GetValues', this.depth, slots)
      .catch(ifFailsWith(['INVALID_SLOT', 'TYPE_MISMATCH', 'OPAQUE_FRAME'], undefined));
    reply?.int();
    return new Map(reply ? visible.map(({ name }) => [name, readValue(this.thread.vm, reply)]) : []);
  });
}

function parametersOf({ parameters, isStatic }: Method) {
  let next = isStatic ? 0 : 1;
  return parameters.map((signature, index) => {
    const slot = next;
    next += signature === 'J' || signature === 'D' ? 2 : 1;
    return { name: `arg${index}`, signature, slot };
  });
}
