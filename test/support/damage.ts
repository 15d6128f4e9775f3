import * as fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { decodeFile } from '../../server/tables/views/decodeFile';

/** Cuts one of a table's files, or changes a byte of it, so many times. Each is put back afterwards. */
export async function expectDamageNamed(files, times) {
  const damages = fc.tuple(fc.constantFrom(...files), fc.nat(9999), fc.option(fc.nat(255)));
  for (const [file, place, byte] of await fc.sample(damages, { seed: 2026, numRuns: times })) {
    const bytes = readFileSync(file);
    const at = place % bytes.length;
    writeFileSync(file, byte === null ? bytes.subarray(0, at) : Buffer.from(bytes).fill(byte, at, at + 1));
    const { problems, columns } = await decodeFile(file);
    expect(problems.length + columns.length, file).toBeGreaterThan(0);
    writeFileSync(file, bytes);
  }
}
