// The data types of JDWP: big-endian, with every id eight bytes long, as all 64-bit JVMs have them.

export const ID_SIZE = 8;

/** The other side sent what JDWP does not allow. */
export class MalformedPacket extends Error {}

function written(size: number, write: (buffer: Buffer) => unknown): Buffer {
  const buffer = Buffer.alloc(size);
  write(buffer);
  return buffer;
}

export const byte = (value: number) => Buffer.of(value);
export const short = (value: number) => written(2, (buffer) => buffer.writeUInt16BE(value & 0xffff));
export const int = (value: number) => written(4, (buffer) => buffer.writeInt32BE(value));
export const long = (value: bigint) => written(8, (buffer) => buffer.writeBigInt64BE(value));
export const float = (value: number) => written(4, (buffer) => buffer.writeFloatBE(value));
export const double = (value: number) => written(8, (buffer) => buffer.writeDoubleBE(value));
export const id = (owner: { id: bigint } | null) => long(owner?.id ?? 0n);
export const string = (value: string) => Buffer.concat([int(Buffer.byteLength(value)), Buffer.from(value)]);
export const list = (items: Buffer[]) => Buffer.concat([int(items.length), ...items]);

export class Reader {
  private at = 0;

  constructor(private readonly buffer: Buffer) {}

  byte = () => this.buffer.readInt8(this.skip(1));
  short = () => this.buffer.readInt16BE(this.skip(2));
  int = () => this.buffer.readInt32BE(this.skip(4));
  long = () => this.buffer.readBigInt64BE(this.skip(8));
  float = () => this.buffer.readFloatBE(this.skip(4));
  double = () => this.buffer.readDoubleBE(this.skip(8));
  id = this.long;
  string = () => this.bytes().toString();

  bytes(length = this.int()): Buffer {
    return this.buffer.subarray(this.skip(length), this.at);
  }

  list<T>(readOne: () => T): T[] {
    const count = this.int();
    this.expect(count);
    return Array.from({ length: count }, readOne);
  }

  private skip(length: number): number {
    this.expect(length);
    return (this.at += length) - length;
  }

  private expect(length: number): void {
    if (length < 0 || length > this.buffer.length - this.at) throw new MalformedPacket('A JDWP packet is cut off');
  }
}
