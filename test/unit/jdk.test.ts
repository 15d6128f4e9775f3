import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pickJdk } from '../../server/toolchain/jdk';

const jdks = (majors) => majors.map((major, index) => ({ home: `/jdk${index}`, major, version: `${major}` }));
const RANGE = { oldest: 11, newest: 22 };

test.each([
  [[21, 17], 21],
  [[8, 17, 11], 17],
  [[25, 17], 17],
  [[26, 25, 8], 25],
  [[8], undefined],
  [[], undefined],
])('of %j, the JDK for 11 to 22 is %s', (majors, picked) => {
  expect(pickJdk(jdks(majors), RANGE)?.major).toBe(picked);
});

test('a JDK is never too old, and too new only if all others are worse', async () => {
  const holds = fc.property(fc.array(fc.integer({ min: 6, max: 30 }), { maxLength: 4 }), (majors) => {
    const picked = pickJdk(jdks(majors), RANGE)?.major;
    const usable = majors.filter((major) => major >= RANGE.oldest);
    if (picked === undefined) return usable.length === 0;
    return usable.includes(picked) && (picked <= RANGE.newest || picked === Math.min(...usable));
  });
  await fc.assert(holds, { seed: 1 });
});
