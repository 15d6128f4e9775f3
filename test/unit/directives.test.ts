import { expect, test } from 'vitest';
import { directivesOf, stackOf } from '../../server/sql/directives';
import { stepsOf } from '../../server/sql/steps';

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

test.each([
  ['service Kafka，TRINO', { services: ['kafka', 'trino'] }],
  ['On\u00a0Trino\t', { isForTrino: true }],
  ['OTHERWISE ', { isFallback: true }],
  ['keep\u3000first_id', { keepAs: 'first_id' }],
  ['Empty  Topic My.clicks', { topicsToEmpty: ['My.clicks'] }],
])('%j is about the statement below it', (directive, wish) => {
  expect(stepsOf(`SELECT 1;\r-- lakelab: ${directive}\r\n\r\nSELECT 2;`).steps[1]).toMatchObject(wish);
});

test.each([
  ['SELECT 1; -- lakelab: on trino\nSELECT 2;', 'a line of its own'],
  ['SELECT 1 -- lakelab: take 1', 'a line of its own'],
  ['-- lakelab: service kafka;\nSELECT 1;', 'service kafka fluss'],
  ['-- lakelab: empty topic a, b\nSELECT 1;', 'empty topic clicks'],
  ['-- lakelab: keep warehouse\nSELECT 1;', 'keep first_snapshot'],
])('%j is refused, with the way to write it', (script, advice) => expect(() => stepsOf(script)).toThrow(advice));
