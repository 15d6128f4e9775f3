import * as fc from 'fast-check';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { int } from '../../server/debug/jdwp/wire';
import { readDeletionVector } from '../../server/tables/paimon/deletionVectors';
import { attempt } from '../../server/tables/problems';
import { forAll } from '../support/properties';

/** As Paimon writes positions below 65,536: a length, its magic number, a Roaring bitmap and a checksum. */
function vectorOf(positions) {
  const bitmap = Buffer.from(Uint16Array.of(12346, 0, 1, 0, 0, positions.length - 1, 16, 0, ...positions).buffer);
  const data = Buffer.concat([int(1581511376), bitmap]);
  return Buffer.concat([int(data.length), data, int(crc32(data) | 0)]);
}

const positions = fc.uniqueArray(fc.nat(0xffff), { minLength: 1 }).map((all) => all.sort((a, b) => a - b));

test('the runs of a vector are its positions', () =>
  forAll(positions, (deleted) => {
    const runs = readDeletionVector(vectorOf(deleted), 0);
    expect(runs.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n))).toEqual(
      deleted,
    );
  }));

test('a vector that is cut off is never taken for a shorter one', () =>
  forAll(fc.tuple(positions, fc.nat()), ([deleted, place]) => {
    const bytes = vectorOf(deleted);
    expect(() => readDeletionVector(bytes.subarray(0, place % bytes.length), 0)).toThrow();
  }));

test('a vector with any byte changed names its file, and gives no other rows', () =>
  forAll(fc.tuple(positions, fc.nat(), fc.integer({ min: 1, max: 255 })), ([deleted, place, bits]) => {
    const [bytes, problems] = [vectorOf(deleted), []];
    bytes[place % bytes.length] ^= bits;
    attempt(problems, 'index-0', () => readDeletionVector(bytes, 0));
    expect(problems).toMatchObject([{ message: expect.stringContaining('index-0') }]);
  }));
