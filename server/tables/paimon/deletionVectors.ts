import { t } from '@vscode/l10n';
import { crc32 } from 'node:zlib';
import { cutOff } from '../problems';

const [MAGIC_32, MAGIC_64] = [1581511376, 1681511377];
const [WITH_RUNS, WITHOUT_RUNS] = [12347, 12346];
const LARGEST_ARRAY = 4096;
const FEWEST_WITH_OFFSETS = 4;

/** Positions of deleted rows, both ends included. */
export type Run = [first: number, last: number];

/** The vector that starts at this offset of an index file. */
export function readDeletionVector(file: Buffer, offset: number): Run[] {
  const end = offset + 4 + file.readUInt32BE(offset);
  if (end + 4 > file.length) throw cutOff();
  // Nearly any bytes are a bitmap, so only this shows that the wrong rows would be taken for deleted.
  if (crc32(file.subarray(offset + 4, end)) !== file.readUInt32BE(end))
    throw new Error(t('It has no deletion vector at {0}.', offset));
  const runs: Run[] = [];
  let at = offset + 8;
  if (file.readInt32BE(offset + 4) === MAGIC_32) {
    readBitmap(file, at, 0, runs);
  } else if (file.readInt32LE(offset + 4) === MAGIC_64) {
    let left = file.readBigInt64LE(at);
    for (at += 8; left > 0; left--) at = readBitmap(file, at + 4, file.readUInt32LE(at) * 2 ** 32, runs);
  } else {
    throw new Error(t('It has no deletion vector at {0}.', offset));
  }
  return runs;
}

/** A Roaring bitmap in its portable form. Gives where it ends. */
function readBitmap(bytes: Buffer, start: number, base: number, runs: Run[]): number {
  let at = start;
  const skip = (length: number) => (at += length) - length;
  const u16 = () => bytes.readUInt16LE(skip(2));
  const [cookie, countLessOne] = [u16(), u16()];
  if (cookie !== WITH_RUNS && cookie !== WITHOUT_RUNS) throw new Error(t('It has no deletion vector at {0}.', start));
  const count = cookie === WITH_RUNS ? countLessOne + 1 : bytes.readUInt32LE(skip(4));
  const runFlags = bytes.subarray(skip(cookie === WITH_RUNS ? Math.ceil(count / 8) : 0), at);
  const containers: { high: number; size: number }[] = [];
  while (containers.length < count) containers.push({ high: base + u16() * 2 ** 16, size: u16() + 1 });
  if (cookie === WITHOUT_RUNS || count >= FEWEST_WITH_OFFSETS) skip(4 * count);

  const isSet = (bits: Buffer, bit: number) => ((bits[bit >> 3] ?? 0) >> (bit & 7)) & 1;
  const add = (first: number, length = 1) => {
    const last = runs.at(-1);
    if (last?.[1] === first - 1) last[1] += length;
    else runs.push([first, first + length - 1]);
  };
  for (const [index, { high, size }] of containers.entries()) {
    if (isSet(runFlags, index)) {
      for (let left = u16(); left > 0; left--) add(high + u16(), u16() + 1);
    } else if (size <= LARGEST_ARRAY) {
      for (let left = size; left > 0; left--) add(high + u16());
    } else {
      const bits = bytes.subarray(skip(2 ** 13), at);
      if (bits.length < 2 ** 13) throw cutOff();
      for (let bit = 0; bit < 2 ** 16; bit++) if (isSet(bits, bit)) add(high + bit);
    }
  }
  return at;
}
