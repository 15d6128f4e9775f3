import { lazily } from '../../common/lazily';
import type { JavaClass } from './classes';
import type { Vm } from './vm';
import { byte, double, float, id, int, list, long, MalformedPacket, type Reader, short } from './wire';

export type Primitive =
  | { tag: 'Z'; value: boolean }
  | { tag: 'B' | 'C' | 'S' | 'I' | 'F' | 'D'; value: number }
  | { tag: 'J'; value: bigint }
  | { tag: 'V'; value: undefined };

export type Value = Primitive | JavaObject | null;
export type Fields = Record<string, Value | undefined>;

const OBJECT_TAGS = 'L[stglc';

/** An object in the JVM. Nothing here runs Java code, so nothing here can change or hang the program. */
export class JavaObject {
  constructor(
    readonly vm: Vm,
    readonly id: bigint,
    private readonly kind = 'L',
  ) {}

  get isString(): boolean {
    return this.kind === 's';
  }

  get isArray(): boolean {
    return this.kind === '[';
  }

  readonly type: () => Promise<JavaClass> = lazily(async () => {
    const reply = await this.vm.send('ObjectReference.ReferenceType', id(this));
    return this.vm.classById(reply.byte(), reply.id());
  });

  /** Of a String. */
  readonly text = lazily(async () => (await this.vm.send('StringReference.Value', id(this))).string());

  /** Of an array. */
  readonly length = lazily(async () => (await this.vm.send('ArrayReference.Length', id(this))).int());

  /** As they are now, in the order of their declarations. */
  async fields(): Promise<Fields> {
    const fields = this.isArray ? [] : await (await this.type()).instanceFields();
    const values = Object.create(null) as Fields;
    if (fields.length === 0) return values;
    const reply = await this.vm.send('ObjectReference.GetValues', id(this), list(fields.map(id)));
    reply.int();
    for (const { name } of fields) values[name] = readValue(this.vm, reply);
    return values;
  }

  /** Of an array. Those past its end are left out. */
  async elements(start = 0, count = Infinity): Promise<Value[]> {
    const reply = await this.region(start, count);
    if (!reply) return [];
    const tag = readTag(reply);
    return reply.list(() => readValue(this.vm, reply, OBJECT_TAGS.includes(tag) ? undefined : tag));
  }

  /** Of a byte[]. */
  async bytes(start = 0, count = Infinity): Promise<Buffer> {
    const reply = await this.region(start, count);
    reply?.byte();
    return reply?.bytes() ?? Buffer.alloc(0);
  }

  private async region(start: number, count: number): Promise<Reader | undefined> {
    const length = Math.min(count, (await this.length()) - start);
    return length > 0 ? this.vm.send('ArrayReference.GetValues', id(this), int(start), int(length)) : undefined;
  }
}

export function asObject(value: Value | undefined): JavaObject | undefined {
  return value instanceof JavaObject ? value : undefined;
}

/** Of a field that is known to be an int or narrower. */
export function asNumber(value: Value | undefined): number {
  return value && !(value instanceof JavaObject) ? Number(value.value) : 0;
}

/** The object at the end of a chain of fields, unless one of them is null. */
export async function follow(start: Value | undefined, ...names: string[]): Promise<JavaObject | undefined> {
  let object = asObject(start);
  for (const name of names) object = asObject((await object?.fields())?.[name]);
  return object;
}

const readTag = (reader: Reader) => String.fromCharCode(reader.byte());

export function readValue(vm: Vm, reader: Reader, tag = readTag(reader)): Value {
  switch (tag) {
    case 'Z':
      return { tag, value: reader.byte() !== 0 };
    case 'B':
      return { tag, value: reader.byte() };
    case 'C':
      return { tag, value: reader.short() & 0xffff };
    case 'S':
      return { tag, value: reader.short() };
    case 'I':
      return { tag, value: reader.int() };
    case 'J':
      return { tag, value: reader.long() };
    case 'F':
      return { tag, value: reader.float() };
    case 'D':
      return { tag, value: reader.double() };
    case 'V':
      return { tag, value: undefined };
  }
  if (!OBJECT_TAGS.includes(tag)) throw new MalformedPacket(`A JDWP value with the tag ${tag}`);
  const objectId = reader.id();
  return objectId ? new JavaObject(vm, objectId, tag) : null;
}

export function valueToWire(value: Value): Buffer {
  if (value === null || value instanceof JavaObject) return Buffer.concat([Buffer.from('L'), id(value)]);
  return Buffer.concat([Buffer.from(value.tag), primitiveToWire(value)]);
}

function primitiveToWire({ tag, value }: Primitive): Buffer {
  if (tag === 'J') return long(value);
  if (tag === 'V') return Buffer.alloc(0);
  return { Z: byte, B: byte, C: short, S: short, I: int, F: float, D: double }[tag](Number(value));
}
