import { execa } from 'execa';
import * as fc from 'fast-check';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BinaryRow, WrongType } from '../../server/tables/binaryRow';
import { jdkTool } from '../../server/toolchain/jdk';
import { builtInRuntime } from '../support/lab';
import { forAll } from '../support/properties';

const plain = (root) => ({ root });
/** As RandomRows.java has them. */
const TYPES = [
  ...['BOOLEAN', 'TINYINT', 'SMALLINT', 'INT', 'BIGINT', 'DOUBLE', 'STRING'].map(plain),
  { root: 'DECIMAL', precision: 18, scale: 2 },
  { root: 'DECIMAL', precision: 38, scale: 2 },
  { root: 'TIMESTAMP', precision: 3 },
  { root: 'TIMESTAMP', precision: 9 },
  { root: 'ARRAY', element: plain('SMALLINT') },
  { root: 'MAP', key: plain('STRING'), value: plain('BIGINT') },
  { root: 'ROW', fields: [{ name: 'inner', type: plain('STRING') }] },
];

const asText = (datum) => (Array.isArray(datum) ? `[${datum.map(asText).join(', ')}]` : String(datum));

test("rows that Paimon's serializer wrote are read back", async () => {
  const { tools, steady } = await builtInRuntime();
  const program = path.join(__dirname, '..', 'support', 'RandomRows.java');
  const { stdout } = await execa(jdkTool(tools.jdk, 'java'), ['-cp', steady.join(path.delimiter), program], {
    lines: true,
  });
  expect(stdout).toHaveLength(500);
  for (const line of stdout) {
    const [bytes, expected] = line.split(' ').map((part) => Buffer.from(part, 'base64'));
    const row = BinaryRow.fromSerialized(bytes);
    expect(asText(TYPES.map((type, at) => row.field(at, type)))).toBe(expected.toString());
  }
});

test('any bytes are a value of a type, or are known not to be', async () => {
  const bytes = fc.array(fc.constantFrom(0, 0, 0, 0, 1, 8, 16, 24, 0x83, 0xff), { minLength: 16, maxLength: 64 });
  await forAll(fc.tuple(bytes, fc.constantFrom(...TYPES)), ([some, type]) => {
    try {
      expect(new BinaryRow(Buffer.from(some), 1).field(0, type)).toBeDefined();
    } catch (error) {
      expect(error).toBeInstanceOf(WrongType);
    }
  });
});
