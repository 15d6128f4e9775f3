import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LakelabError } from '../../server/common/errors';
import { codeLinesFor } from '../../server/debug/breakpoints/codeLines';
import { parseExpression } from '../../server/debug/expressions/parse';
import { forAll } from '../support/properties';

const PIECES = [
  ...'ab1 .,;()[]{}+-!?:<>="\'\\湖',
  '0x',
  '09',
  '1L',
  '1e',
  'null',
  'this',
  'new ',
  ' instanceof ',
  '->',
  '//',
];

test('any text is an expression, or is refused with a message', async () => {
  await forAll(fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }), (pieces) => {
    try {
      expect(parseExpression(pieces.join(''))).toHaveProperty('kind');
    } catch (error) {
      expect(error).toBeInstanceOf(LakelabError);
    }
  });
});

test('a string literal gives back its text', async () => {
  await forAll(fc.string({ unit: 'grapheme' }), (value) =>
    expect(parseExpression(JSON.stringify(value))).toEqual({ kind: 'literal', value }),
  );
});

test.each(['a; b', 'a, b = 1', '2147483648', 'x'.repeat(2001), `${'('.repeat(999)}1`])('%#: is refused', (text) => {
  expect(() => parseExpression(text)).toThrow(LakelabError);
});

test.each([
  [2, [2, 4, 5]],
  [3, [3, 4, 5]],
  [5, [5, 4]],
  [99, []],
])('a breakpoint on line %i may stand on %j', (line, lines) => {
  const source = 'class A {\n  void a() {\n    // why\n    call(1,\n      2);\n  }\n}\n';
  expect(codeLinesFor(source, line)).toEqual(lines);
});
