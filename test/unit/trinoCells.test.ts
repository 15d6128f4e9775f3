import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellOf } from '../../server/trino/cells';
import { forAll } from '../support/properties';

const type = (rawType, ...inner) => ({ rawType, arguments: inner.map((value) => ({ value })) });

/** Each is what Trino sends, its type, and what Flink would print. */
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.bigInt().map((n) => [`${n}`, type('bigint'), `${n}`]),
    fc.string({ unit: 'grapheme' }).map((text) => [text, type('varchar', 10), text]),
    fc.boolean().map((truth) => [truth, type('boolean'), `${truth}`.toUpperCase()]),
    fc.uint8Array().map((bytes) => [bytes.toBase64(), type('varbinary'), `x'${bytes.toHex()}'`]),
    tie('value').map(([sent, of, shown]) => [[sent, null], type('array', of), `[${shown}, NULL]`]),
    tie('value').map(([sent, of, shown]) => [{ 'AQ==': sent }, type('map', type('varbinary'), of), `{x'01'=${shown}}`]),
    fc
      .array(tie('value'), { maxLength: 3 })
      .map((fields) => [
        fields.map(([sent]) => sent),
        type('row', ...fields.map(([, typeSignature]) => ({ typeSignature }))),
        `(${fields.map(([, , shown]) => shown).join(', ')})`,
      ]),
  ),
}));

test('a value of any nesting reads as Flink would print it', () =>
  forAll(value, ([sent, of, shown]) => expect(cellOf(sent, of)).toBe(shown)));
