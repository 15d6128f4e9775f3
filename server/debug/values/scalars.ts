// Objects that read as one word or number.

import { formatDatum, formatDecimal } from '../../tables/datum';
import { primitiveText } from '../expressions/operators';
import { simpleName } from '../jdwp/signatures';
import { asNumber, asObject, type Fields, follow, JavaObject, type Primitive, type Value } from '../jdwp/values';
import { sectionBytes } from './memory';

export const BOXES: Record<Primitive['tag'], string> = {
  Z: 'java.lang.Boolean',
  B: 'java.lang.Byte',
  C: 'java.lang.Character',
  S: 'java.lang.Short',
  I: 'java.lang.Integer',
  J: 'java.lang.Long',
  F: 'java.lang.Float',
  D: 'java.lang.Double',
  V: 'void',
};

/** What BigDecimal's `intCompact` is when the value needs its `intVal`. */
const INFLATED = -(2n ** 63n);

export const quoted = (text: string) => JSON.stringify(text);

export function asBigInt(value: Value | undefined): bigint {
  return value && !(value instanceof JavaObject) && value.tag === 'J' ? value.value : BigInt(asNumber(value));
}

export async function unboxed(object: JavaObject): Promise<Primitive | undefined> {
  const isBox = Object.values(BOXES).includes((await object.type()).name);
  return isBox ? ((await object.fields()).value as Primitive) : undefined;
}

export async function enumName(value: Value | undefined): Promise<string | undefined> {
  return (await follow(value, 'name'))?.text();
}

export async function describeException(exception: JavaObject): Promise<string> {
  const message = await (await follow(exception, 'detailMessage'))?.text();
  return (await exception.type()).name + (message === undefined ? '' : `: ${message}`);
}

/** Of Paimon's BinaryString, or Flink's BinaryStringData, which may not have made its bytes yet. */
export async function binaryStringText(fields: Fields): Promise<string | undefined> {
  const text = await asObject(fields.javaObject)?.text();
  return text ?? (await sectionBytes((await asObject(fields.binarySection)?.fields()) ?? fields))?.toString();
}

/** Of a BigDecimal, or of Paimon's or Flink's decimal. */
export async function unscaledValue(fields: Fields): Promise<bigint> {
  const big = asObject(fields.decimalVal);
  if (big) return unscaledValue(await big.fields());
  const compact = asBigInt(fields.longVal ?? fields.intCompact);
  const wide = await asObject(fields.intVal)?.fields();
  return compact === INFLATED && wide ? bigIntegerValue(wide) : compact;
}

export function timestampNanos({ millisecond, nanoOfMillisecond }: Fields): bigint {
  return asBigInt(millisecond) * 1_000_000n + asBigInt(nanoOfMillisecond);
}

async function bigIntegerValue({ mag, signum }: Fields): Promise<bigint> {
  const words = (await asObject(mag)?.elements()) ?? [];
  return asBigInt(signum) * words.reduce((sum, word) => (sum << 32n) + BigInt.asUintN(32, asBigInt(word)), 0n);
}

type Reading = (fields: Fields) => Promise<string | undefined> | string | undefined;

const held: Reading = ({ value }) => primitiveText(value as Primitive);
const decimal: Reading = async (fields) => formatDecimal(await unscaledValue(fields), asNumber(fields.scale));
const timestamp: Reading = (fields) =>
  formatDatum(timestampNanos(fields), { root: 'TIMESTAMP', precision: asNumber(fields.nanoOfMillisecond) ? 9 : 3 });
const binaryString: Reading = (fields) => binaryStringText(fields).then((text) => text && quoted(text));
const uri: Reading = async ({ scheme, authority, path }) => {
  const [protocol, host, rest] = await Promise.all(
    [scheme, authority, path].map(async (each) => asObject(each)?.text()),
  );
  return `${protocol ? `${protocol}:` : ''}${host ? `//${host}` : ''}${rest ?? ''}`;
};
const path: Reading = async (fields) => uri((await asObject(fields.uri)?.fields()) ?? {});

const READINGS: Record<string, Reading> = {
  'java.util.concurrent.atomic.AtomicInteger': held,
  'java.util.concurrent.atomic.AtomicLong': held,
  'java.util.concurrent.atomic.AtomicBoolean': ({ value }) => String(asNumber(value) !== 0),
  'java.math.BigDecimal': decimal,
  'java.math.BigInteger': (fields) => bigIntegerValue(fields).then(String),
  'java.net.URI': uri,
  'java.io.File': (fields) => asObject(fields.path)?.text(),
  'java.time.Duration': ({ seconds, nanos }) => `${asBigInt(seconds) * 1000n + asBigInt(nanos) / 1_000_000n} ms`,
  'java.lang.Class': ({ name }) => asObject(name)?.text(),
  'org.apache.paimon.fs.Path': path,
  'org.apache.paimon.data.BinaryString': binaryString,
  'org.apache.paimon.data.Decimal': decimal,
  'org.apache.paimon.data.Timestamp': timestamp,
  'org.apache.flink.core.fs.Path': path,
  'org.apache.flink.table.data.binary.BinaryStringData': binaryString,
  'org.apache.flink.table.data.DecimalData': decimal,
  'org.apache.flink.table.data.TimestampData': timestamp,
};

export function literalText(primitive: Primitive): string {
  return primitive.tag === 'C' ? `'${quoted(primitiveText(primitive)).slice(1, -1)}'` : primitiveText(primitive);
}

/** Undefined for any other object. */
export async function scalarText(object: JavaObject): Promise<string | undefined> {
  if (object.isString) return quoted(await object.text());
  const primitive = await unboxed(object);
  if (primitive) return literalText(primitive);
  const type = await object.type();
  const lineage = (await type.lineage()).map(({ name }) => name);
  if (lineage.includes('java.lang.Enum')) return enumName(object);
  if (lineage.includes('java.lang.Throwable')) return describeException(object);
  if (type.name.includes('$$Lambda')) return simpleName(type.name);
  return READINGS[type.name]?.(await object.fields());
}
