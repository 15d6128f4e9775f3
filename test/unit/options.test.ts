import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { optionsOf } from '../../server/sql/options';
import { awkwardText, forAll, quoted } from '../support/properties';

const pairs = (sql) => optionsOf(sql).map(({ key, value }) => [key, value]);

test('only a string that equals a string is an option', () => {
  expect(pairs("a = 'b', 'c' = d, -- 'e' = 'f'\n 'g' /* h */ = 'i', 'j' <> 'k'")).toEqual([['g', 'i']]);
});

test('options come back as they were written', async () => {
  await forAll(fc.array(fc.tuple(awkwardText, awkwardText)), (options) => {
    const written = options.map(([key, value]) => `${quoted(key)}=${quoted(value)}`);
    expect(pairs(`WITH (${written.join(',')})`)).toEqual(options);
  });
});
