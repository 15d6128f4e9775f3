/** What a class file says of its source. */
export interface DebugInfo {
  sourceFile?: string;
  /** Every line that has code on it. */
  lines: number[];
  /** Those that have code, but for bridges. */
  methods: CompiledMethod[];
}

/** An `index` is that of an instruction in the method's code. */
export interface CompiledMethod {
  name: string;
  signature: string;
  lineStarts: number[];
  /** With where each first has a value. */
  variables: { name: string; index: number }[];
  calls: () => { name: string; index: number }[];
}

const UTF8 = 1;
const METHOD_REFERENCES = [10, 11];
const [FIRST_INVOKE, LAST_INVOKE] = [0xb6, 0xb9];
const BRIDGE = 0x40;
/** The bytes after each other tag of the constant pool. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** Of a file that is cut off or is no class, it gives as much as could be read. */
export function debugInfoOf(bytes: Buffer): DebugInfo {
  const info: DebugInfo = { lines: [], methods: [] };
  const texts = new Map<number, string>();
  const constants = new Map<number, { tag: number; start: number }>();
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
      constants.set(index, { tag, start });
      if (tag === UTF8) texts.set(index, bytes.toString('utf8', start, at));
      // A long or a double takes two places.
      else if (size === 8) index++;
    }
  }

  /** An operand could look like a call too. It would have to name a method that the class does call. */
  function callsIn(code: Buffer) {
    return Array.from(code.subarray(0, -2)).flatMap((opcode, index) => {
      const target = opcode >= FIRST_INVOKE && opcode <= LAST_INVOKE && constants.get(code.readUInt16BE(index + 1));
      const nameAndType =
        target && METHOD_REFERENCES.includes(target.tag) && constants.get(bytes.readUInt16BE(target.start + 2));
      return nameAndType ? { name: texts.get(bytes.readUInt16BE(nameAndType.start)) ?? '', index } : [];
    });
  }

  function readLine(method?: CompiledMethod): void {
    const [index, line] = [u2(), u2()];
    method?.lineStarts.push(index);
    info.lines.push(line);
  }

  function readVariable(method?: CompiledMethod): void {
    const [index, , name] = [u2(), u2(), texts.get(u2()) ?? '', u4()];
    method?.variables.push({ name, index });
  }

  function readAttribute(method?: CompiledMethod, isInCode = false): void {
    const name = texts.get(u2());
    const end = u4() + at;
    if (name === 'SourceFile') info.sourceFile = texts.get(u2());
    if (name === 'LineNumberTable') each(() => readLine(method));
    if (name === 'LocalVariableTable') each(() => readVariable(method));
    if (name === 'Code' && !isInCode) {
      skip(4);
      const code = bytes.subarray(skip(u4()), at);
      if (method) info.methods.push(Object.assign(method, { calls: () => callsIn(code) }));
      skip(u2() * 8);
      each(() => readAttribute(method, true));
    }
    at = end;
  }

  function readMember(): void {
    const [flags, name = '', signature = ''] = [u2(), texts.get(u2()), texts.get(u2())];
    const method = flags & BRIDGE ? undefined : { name, signature, lineStarts: [], variables: [], calls: () => [] };
    each(() => readAttribute(method));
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
