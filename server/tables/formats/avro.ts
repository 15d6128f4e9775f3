import { t } from '@vscode/l10n';
import { type ForSchemaOptions, type Schema, Type, types } from 'avsc';
import { snappyUncompress } from 'hyparquet';
import { decompressZstd } from 'hyparquet-compressors';
import { LRUCache } from 'lru-cache';
import { inflateRawSync } from 'node:zlib';
import { cutOff, Unreadable } from '../problems';

export const AVRO_MAGIC = 'Obj\x01';

/** As far as we look into it. */
export interface AvroSchema {
  type: string | AvroSchema | (string | AvroSchema)[];
  name?: string;
  fields?: AvroSchema[];
  items?: AvroSchema['type'];
  values?: AvroSchema['type'];
  logicalType?: string;
  precision?: number;
  scale?: number;
}

export interface AvroFile<T> {
  schema: AvroSchema;
  metadata: Partial<Record<string, Buffer>>;
  /** Longs are bigints. A field whose name is not ASCII has another, so find it by its position. */
  records: T[];
}

const CODECS: Partial<Record<string, (block: Buffer) => Uint8Array>> = {
  null: (block) => block,
  deflate: (block) => inflateRawSync(block, { maxOutputLength: 2 ** 28 }),
  zstandard: (block) => decompressZstd(block),
  snappy: (block) => {
    const lengthBytes = block.subarray(0, block.findIndex((byte) => byte < 0x80) + 1);
    const output = new Uint8Array(lengthBytes.reduceRight((length, byte) => length * 0x80 + (byte & 0x7f), 0));
    // A checksum follows.
    snappyUncompress(block.subarray(0, -4), output);
    return output;
  },
};

const BIG_LONG = types.LongType.__with({
  fromBuffer: (buffer: Buffer) => buffer.readBigInt64LE(),
  toBuffer: () => Buffer.alloc(8),
  fromJSON: BigInt,
  toJSON: String,
  isValid: (value: unknown) => typeof value === 'bigint',
  compare: (a: bigint, b: bigint) => Number(a > b) - Number(a < b),
});

/** Compiling one takes longer than reading a manifest, and a table's manifests share theirs. */
const compiled = new LRUCache<string, Type>({ max: 50, memoMethod: (schema) => compile(JSON.parse(schema) as Schema) });

const record = (fields: Record<string, unknown>) =>
  JSON.stringify({ type: 'record', fields: Object.entries(fields).map(([name, type]) => ({ name, type })) });
const SYNC = { type: 'fixed', name: 'Sync', size: 16 };
const HEADER = record({ metadata: { type: 'map', values: 'bytes' }, sync: SYNC });
const BLOCK = record({ count: 'long', data: 'bytes', sync: SYNC });

/** Stops after the block that has the last record wanted. */
export function readAvro<T>(bytes: Buffer, wanted = Infinity): AvroFile<T> {
  if (!AVRO_MAGIC.startsWith(bytes.toString('latin1', 0, 4))) throw new Unreadable(t('It is not an Avro file.'));
  const file = new Cursor(bytes, AVRO_MAGIC.length);
  const { metadata, sync } = file.next(compiled.memo(HEADER)) as Pick<AvroFile<T>, 'metadata'> & { sync: Buffer };
  const [schema, codec] = [String(metadata['avro.schema']), String(metadata['avro.codec'] ?? 'null')];
  const decompress = Object.hasOwn(CODECS, codec) && CODECS[codec];
  if (!decompress) throw new Unreadable(t('It is compressed with "{0}", which Lakelab cannot decode.', codec));
  const [type, records] = [compiled.memo(schema), [] as T[]];
  while (!file.isAtEnd && records.length < wanted) {
    const block = file.next(compiled.memo(BLOCK)) as { count: bigint; data: Buffer; sync: Buffer };
    const { buffer, byteOffset, length } = decompress(block.data);
    const data = new Cursor(Buffer.from(buffer, byteOffset, length));
    for (let left = Math.min(Number(block.count), length); left > 0; left--) records.push(data.next(type) as T);
    if (!data.isAtEnd || !block.sync.equals(sync)) throw new Error(t('A block does not end where it should.'));
  }
  return { schema: JSON.parse(schema) as AvroSchema, metadata, records };
}

class Cursor {
  constructor(
    private readonly bytes: Buffer,
    private at = 0,
  ) {}

  get isAtEnd(): boolean {
    return this.at === this.bytes.length;
  }

  next(type: Type): unknown {
    const decoded = type.decode(this.bytes, this.at);
    if (decoded.offset < this.at) throw cutOff();
    this.at = decoded.offset;
    return decoded.value;
  }
}

function compile(schema: Schema): Type {
  const typeHook = (each: unknown, options: ForSchemaOptions) => {
    if (Array.isArray(each)) return undefined;
    const part = each as AvroSchema;
    if (each === 'long' || part.type === 'long') return BIG_LONG;
    for (const [index, field] of part.fields?.entries() ?? []) {
      // Java takes any letter in a name, and a default only matters to a writer.
      Object.assign(field, { name: /^\w+$/.test(field.name ?? '') ? field.name : `field${index}`, default: undefined });
    }
    if (part.name) part.name = part.name.replace(/[^\w.]/g, (letter) => `_${letter.charCodeAt(0)}`);
    for (const key of ['items', 'values'] as const) {
      if (part[key]) Object.assign(part, { [key]: bounded(Type.forSchema(part[key] as Schema, options)) });
    }
    return undefined;
  };
  return Type.forSchema(schema, { typeHook, wrapUnions: 'never' });
}

/** avsc looks for the end of its input only after a record, so a corrupt count of elements would keep it busy for hours. */
function bounded(element: Type): Type {
  const unbounded = element as unknown as { _read(tap: unknown): unknown };
  const _read = (tap: { isValid(): boolean }) => {
    if (!tap.isValid()) throw cutOff();
    return unbounded._read(tap);
  };
  return Object.create(element, { _read: { value: _read } }) as Type;
}
