import { EventEmitter } from 'node:events';
import type { Duplex } from 'node:stream';
import { type Command, COMMANDS, JdwpError, VM_DEAD } from './commands';
import { byte, int, MalformedPacket, Reader } from './wire';

const HANDSHAKE = Buffer.from('JDWP-Handshake');
const HEADER_SIZE = 11;
const REPLY_FLAG = 0x80;
const LARGEST_PACKET = 256 * 2 ** 20;

interface Pending {
  command: Command;
  resolve(reply: Reader): void;
  reject(error: Error): void;
}

/** Commands and their replies. Any number can be under way, and those sent in one tick share a write. */
export class Connection extends EventEmitter<{ events: [composite: Reader] }> {
  /** Rejects if the other side does not speak JDWP. */
  readonly ready: Promise<void>;
  readonly closed: Promise<void>;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private chunks: Buffer[] = [];
  private buffered = 0;
  private wanted = HANDSHAKE.length;
  private onHandshake?: () => void;

  constructor(private readonly socket: Duplex) {
    super();
    this.closed = new Promise((resolve) => socket.on('close', resolve));
    this.ready = new Promise((resolve, reject) => {
      this.onHandshake = resolve;
      socket.on('error', reject).on('close', () => reject(new MalformedPacket('No JDWP handshake')));
    });
    void this.closed.then(() => {
      for (const request of this.pending.values()) request.reject(new JdwpError(request.command, VM_DEAD));
    });
    socket.on('data', (chunk: Buffer) => {
      try {
        this.receive(chunk);
      } catch {
        // After one bad packet, no later byte can be trusted.
        this.close();
      }
    });
    socket.write(HANDSHAKE);
  }

  send(command: Command, ...parts: Buffer[]): Promise<Reader> {
    if (this.socket.destroyed) return Promise.reject(new JdwpError(command, VM_DEAD));
    const id = ++this.lastId;
    const length = parts.reduce((sum, part) => sum + part.length, HEADER_SIZE);
    if (!this.socket.writableCorked) {
      this.socket.cork();
      process.nextTick(() => this.socket.uncork());
    }
    this.socket.write(Buffer.concat([int(length), int(id), byte(0), Buffer.from(COMMANDS[command]), ...parts]));
    return new Promise((resolve, reject) => this.pending.set(id, { command, resolve, reject }));
  }

  /** The JVM then forgets our requests, and lets its threads run. */
  close(): void {
    this.socket.destroy();
  }

  private receive(chunk: Buffer): void {
    this.chunks.push(chunk);
    if ((this.buffered += chunk.length) < this.wanted) return;
    let rest = Buffer.concat(this.chunks);
    if (this.onHandshake) {
      if (!rest.subarray(0, HANDSHAKE.length).equals(HANDSHAKE)) throw new MalformedPacket('No JDWP handshake');
      this.onHandshake();
      this.onHandshake = undefined;
      rest = rest.subarray(HANDSHAKE.length);
    }
    while (rest.length >= (this.wanted = sizeOfNext(rest))) {
      this.dispatch(rest.subarray(0, this.wanted));
      rest = rest.subarray(this.wanted);
    }
    [this.chunks, this.buffered] = [[rest], rest.length];
  }

  private dispatch(packet: Buffer): void {
    const body = new Reader(packet.subarray(HEADER_SIZE));
    // The one command that a JVM sends is Event.Composite.
    if (packet[8] !== REPLY_FLAG) return void this.emit('events', body);
    const [id, error] = [packet.readInt32BE(4), packet.readUInt16BE(9)];
    const request = this.pending.get(id);
    this.pending.delete(id);
    if (error) request?.reject(new JdwpError(request.command, error));
    else request?.resolve(body);
  }
}

function sizeOfNext(bytes: Buffer): number {
  const size = bytes.length < HEADER_SIZE ? HEADER_SIZE : bytes.readInt32BE(0);
  if (size < HEADER_SIZE || size > LARGEST_PACKET) throw new MalformedPacket(`A JDWP packet of ${size} bytes`);
  return size;
}
