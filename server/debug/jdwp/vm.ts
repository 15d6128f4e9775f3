import { t } from '@vscode/l10n';
import path from 'node:path';
import type { Duplex } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { LakelabError } from '../../common/errors';
import { JavaClass, Location } from './classes';
import type { Command } from './commands';
import { Connection } from './connection';
import { signatureOf, typeName } from './signatures';
import { JavaThread } from './threads';
import { Requests } from './requests';
import { ID_SIZE, long, type Reader, string } from './wire';

/** A JVM, as its debug agent shows it. */
export class Vm {
  readonly requests = new Requests(this);
  /** The calls of ours that have not returned, by the id of their thread. */
  readonly calls = new Map<bigint, Promise<unknown>>();
  private readonly classes = new Map<bigint, JavaClass>();
  private nextListing?: ReturnType<Vm['listClasses']>;

  private constructor(readonly connection: Connection) {
    connection.on('events', (composite) => this.requests.receive(composite));
  }

  static async over(socket: Duplex): Promise<Vm> {
    const vm = new Vm(new Connection(socket));
    await vm.connection.ready;
    const sizes = await vm.send('VirtualMachine.IDSizes');
    if (Array.from({ length: 5 }, sizes.int).every((size) => size === ID_SIZE)) return vm;
    vm.connection.close();
    throw new LakelabError('unsupported-jvm', t('Lakelab debugs only 64-bit JVMs. Use one.'), { blame: 'setup' });
  }

  send(command: Command, ...parts: Buffer[]): Promise<Reader> {
    return this.connection.send(command, ...parts);
  }

  async threads(): Promise<JavaThread[]> {
    const reply = await this.send('VirtualMachine.AllThreads');
    return reply.list(() => new JavaThread(this, reply.id()));
  }

  async classpath(): Promise<string[]> {
    const reply = await this.send('VirtualMachine.ClassPaths');
    const base = reply.string();
    return reply.list(() => path.resolve(base, reply.string()));
  }

  /** One for each class loader that has loaded a class of this name. */
  async classesNamed(name: string): Promise<JavaClass[]> {
    const signature = signatureOf(name);
    const reply = await this.send('VirtualMachine.ClassesBySignature', string(signature));
    return reply.list(() => this.readLoadedClass(reply, signature));
  }

  /** A JVM with Flink in it has some 20,000, so those who ask at the same time share one listing. */
  async loadedClasses(wanted: (name: string) => boolean): Promise<JavaClass[]> {
    const all = await (this.nextListing ??= setImmediate().then(() => this.listClasses()));
    return all.filter(({ name }) => wanted(name)).map(({ tag, id, signature }) => this.mirror(tag, id, signature));
  }

  async classById(tag: number, id: bigint): Promise<JavaClass> {
    return (
      this.classes.get(id) ?? this.mirror(tag, id, (await this.send('ReferenceType.Signature', long(id))).string())
    );
  }

  readLoadedClass(reader: Reader, signature?: string): JavaClass {
    const type = this.mirror(reader.byte(), reader.id(), signature ?? reader.string());
    reader.int();
    return type;
  }

  /** Takes all of its bytes before it first waits. */
  async readLocation(reader: Reader): Promise<Location | undefined> {
    const [tag, classId, methodId, index] = [reader.byte(), reader.id(), reader.id(), reader.long()];
    if (!classId) return undefined;
    const method = (await (await this.classById(tag, classId)).ownMethods()).find(({ id }) => id === methodId);
    return method && new Location(method, Number(index));
  }

  private async listClasses() {
    this.nextListing = undefined;
    const reply = await this.send('VirtualMachine.AllClasses');
    return reply.list(() => {
      const [tag, id, signature] = [reply.byte(), reply.id(), reply.string(), reply.int()];
      return { tag, id, signature, name: typeName(signature) };
    });
  }

  private mirror(tag: number, id: bigint, signature: string): JavaClass {
    const type = this.classes.get(id) ?? new JavaClass(this, id, tag, signature);
    this.classes.set(id, type);
    return type;
  }
}
