import { expect, test } from 'vitest';
import { directivesOf, stackOf } from '../../server/sql/directives';

const stackIn = (text) => stackOf(directivesOf(text));

test.each([
  ['-- lakelab: stack paimon=1.3.1 flink=1.20.3', { paimon: '1.3.1', flink: '1.20.3' }],
  ['\r\n--Lakelab ： Stack Flink = 2.2, paimon=2.1-SNAPSHOT \r\n', { flink: '2.2', paimon: '2.1-SNAPSHOT' }],
  ['// lakelab: stack paimon=2.1.0\nclass A {}', { paimon: '2.1.0' }],
  ["SELECT '\n-- lakelab: stack paimon=1'", {}],
  ['-- run this with lakelab: it is quick', {}],
])('%j', (text, stack) => expect(stackIn(text)).toEqual(stack));

test.each(['run rm x', 'stack', 'stack spark=3', 'stack paimon=../x', 'stack paimon=1</version>'])(
  '"%s" is refused at its line',
  (directive) => {
    expect(() => stackIn(`\n-- lakelab: ${directive}`)).toThrow(
      expect.objectContaining({ code: 'bad-directive', facts: { blame: 'input', place: { line: 2 } } }),
    );
  },
);
