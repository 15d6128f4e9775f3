import { lazily } from '../../common/lazily';
import { ifFailsWith } from './commands';
import { parameterSignatures, typeName } from './signatures';
import { readValue, type Value } from './values';
import type { Vm } from './vm';
import { byte, id, list, long } from './wire';

const TYPE_TAG = { class: 1, interface: 2, array: 3 };
const [STATIC, BRIDGE, NATIVE, ABSTRACT] = [0x8, 0x40, 0x100, 0x400];
const NO_DEBUG_INFORMATION = ['ABSENT_INFORMATION', 'NATIVE_METHOD'];

export interface Field {
  id: bigint;
  name: string;
  signature: string;
  isStatic: boolean;
}

export interface LocalVariable {
  name: string;
  signature: string;
  slot: number;
  /** The code indexes at which it has a value: from `start`, and before `end`. */
  start: number;
  end: number;
}

/** A loaded class, interface or array type. None of this changes, so each part is asked for once. */
export class JavaClass {
  readonly name: string;

  constructor(
    readonly vm: Vm,
    readonly id: bigint,
    readonly typeTag: number,
    readonly signature: string,
  ) {
    this.name = typeName(signature);
  }

  get isInterface(): boolean {
    return this.typeTag === TYPE_TAG.interface;
  }

  readonly sourceFile = lazily(() =>
    this.vm
      .send('ReferenceType.SourceFile', id(this))
      .then((reply) => reply.string(), ifFailsWith(NO_DEBUG_INFORMATION, undefined)),
  );

  /** Itself, then its superclasses. */
  readonly lineage: () => Promise<JavaClass[]> = lazily(async () => {
    if (this.typeTag !== TYPE_TAG.class) return [this];
    const parent = (await this.vm.send('ClassType.Superclass', id(this))).id();
    return parent ? [this, ...(await (await this.vm.classById(TYPE_TAG.class, parent)).lineage())] : [this];
  });

  /** Its lineage, then all the interfaces that it implements. */
  readonly supertypes: () => Promise<JavaClass[]> = lazily(async () => {
    const [lineage, reply] = await Promise.all([this.lineage(), this.vm.send('ReferenceType.Interfaces', id(this))]);
    const interfaces = await Promise.all(reply.list(() => this.vm.classById(TYPE_TAG.interface, reply.id())));
    const above = await Promise.all([...interfaces, ...lineage.slice(1, 2)].map((type) => type.supertypes()));
    return [...new Set([...lineage, ...above.flat()])];
  });

  readonly ownFields = lazily(async (): Promise<Field[]> => {
    const reply = await this.vm.send('ReferenceType.Fields', id(this));
    return reply.list(() => ({
      id: reply.id(),
      name: reply.string(),
      signature: reply.string(),
      isStatic: Boolean(reply.int() & STATIC),
    }));
  });

  /** Inherited ones too, but for those that a subclass hides. */
  readonly instanceFields = lazily(async () => {
    const all = await Promise.all((await this.lineage()).map((type) => type.ownFields()));
    const fields = all.flat().filter(({ isStatic }) => !isStatic);
    return fields.filter((field) => fields.find(({ name }) => name === field.name) === field);
  });

  readonly ownMethods = lazily(async () => {
    const reply = await this.vm.send('ReferenceType.Methods', id(this));
    return reply.list(() => new Method(this, reply.id(), reply.string(), reply.string(), reply.int()));
  });

  async isA(className: string): Promise<boolean> {
    return (await this.supertypes()).some(({ name }) => name === className);
  }

  /** Undefined if neither it nor a supertype has such a static field. */
  async staticValue(name: string): Promise<Value | undefined> {
    for (const type of await this.supertypes()) {
      const field = (await type.ownFields()).find((each) => each.isStatic && each.name === name);
      if (!field) continue;
      const reply = await this.vm.send('ReferenceType.GetValues', id(type), list([id(field)]));
      return reply.list(() => readValue(this.vm, reply))[0];
    }
    return undefined;
  }
}

export class Method {
  readonly parameters: string[];

  constructor(
    readonly owner: JavaClass,
    readonly id: bigint,
    readonly name: string,
    readonly signature: string,
    private readonly modifiers: number,
  ) {
    this.parameters = parameterSignatures(signature);
  }

  get isStatic(): boolean {
    return Boolean(this.modifiers & STATIC);
  }

  /** The compiler made it, to pass a call on to the method that was written. */
  get isGlue(): boolean {
    return Boolean(this.modifiers & BRIDGE) || this.name.startsWith('access$');
  }

  get hasCode(): boolean {
    return !(this.modifiers & (NATIVE | ABSTRACT));
  }

  /** Where the code of each line starts, in the order of the code. */
  readonly lines = lazily(async () => {
    const reply = this.hasCode && (await this.ask('Method.LineTable'));
    if (!reply) return [];
    reply.bytes(16);
    return reply.list(() => ({ index: Number(reply.long()), line: reply.int() })).sort((a, b) => a.index - b.index);
  });

  /** Undefined if it was compiled without -g. */
  readonly variables = lazily(async (): Promise<LocalVariable[] | undefined> => {
    const reply = this.hasCode && (await this.ask('Method.VariableTable'));
    if (!reply) return undefined;
    reply.int();
    return reply.list(() => {
      const [start, name, signature] = [Number(reply.long()), reply.string(), reply.string()];
      return { start, name, signature, end: start + reply.int(), slot: reply.int() };
    });
  });

  private ask(command: 'Method.LineTable' | 'Method.VariableTable') {
    return this.owner.vm.send(command, id(this.owner), id(this)).catch(ifFailsWith(NO_DEBUG_INFORMATION, undefined));
  }
}

/** An instruction of a method. */
export class Location {
  constructor(
    readonly method: Method,
    readonly index: number,
  ) {}

  async line(): Promise<number | undefined> {
    return (await this.method.lines()).findLast(({ index }) => index <= this.index)?.line;
  }

  toWire(): Buffer {
    const { owner } = this.method;
    return Buffer.concat([byte(owner.typeTag), id(owner), id(this.method), long(BigInt(this.index))]);
  }
}
