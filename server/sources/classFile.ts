/** What a class file says of its source. */
export interface DebugInfo {
  sourceFile?: string;
  /** Every line that has code on it. */
  lines: number[];
}

const UTF8 = 1;
/** The bytes after each other tag of the constant pool. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** Of a file that is cut off or is no class, it gives as much as could be read. */
export function debugInfoOf(bytes: Buffer): DebugInfo {
  const info: DebugInfo = { lines: [] };
  const texts = new Map<number, string>();
  let at = 8;
  const skip = (length: number) => (at += length) - length;
  const u2 = () => bytes.readUInt16BE(skip(2));
  const u4 = () => bytes.readUInt32BE(skip(4));
  const each = (read: () => unknown) => {
    for (let left = u2(); left > 0; left--) read();
  };

  function readConstants(): void {
    for (let index = 1, count = u2(); index < count; index++) {
      const tag = bytes.readUInt8(skip(1));
      const size = tag === UTF8 ? u2() : (CONSTANT_SIZES[tag] ?? 0);
      const start = skip(size);
      if (tag === UTF8) texts.set(index, bytes.toString('utf8', start, at));
      // A long or a double takes two places.
      else if (size === 8) index++;
    }
  }

  function readAttribute(isInCode = false): void {
    const name = texts.get(u2());
    const end = u4() + at;
    if (name === 'SourceFile') info.sourceFile = texts.get(u2());
    if (name === 'LineNumberTable') each(() => info.lines.push(u4() & 0xffff));
    if (name === 'Code' && !isInCode) {
      skip(4);
      skip(u4());
      skip(u2() * 8);
      each(() => readAttribute(true));
    }
    at = end;
  }

  function readMember(): void {
    skip(6);
    each(readAttribute);
  }

  try {
    readConstants();
    skip(6);
    skip(u2() * 2);
    each(readMember); // Fields
    each(readMember); // Methods
    each(readAttribute);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return info;
}
