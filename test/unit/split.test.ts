import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitStatements, statementAt } from '../../server/sql/split';
import { awkwardText, forAll, quoted } from '../support/properties';

const texts = (script, span?) => splitStatements(script, span).map(({ text }) => text);

test.each([
  ['a; b', ['a', 'b']],
  [' ;; -- only; this\n /* ; */', []],
  ['a \';\' `;` ";"; b', ['a \';\' `;` ";"', 'b']],
  ["-- it's\na /* ; */ b -- ;\n; c -- d", ['a /* ; */ b', 'c']],
  ["a /*+ OPTIONS('k' = 'v') */; b", ["a /*+ OPTIONS('k' = 'v') */", 'b']],
  ["a /*+ OPTIONS('k' = 'in/*/x;') */; b", ["a /*+ OPTIONS('k' = 'in/*/x;') */", 'b']],
  ['SET a=file:///b; c', ['SET a=file:///b', 'c']],
  ["a 'b; c", ["a 'b; c"]],
  ['execute statement set begin a case b end; c; end; d', ['execute statement set begin a case b end; c; end', 'd']],
  ['EXPLAIN STATEMENT SET BEGIN END; d', ['EXPLAIN STATEMENT SET BEGIN END', 'd']],
])('%j', (script, expected) => expect(texts(script)).toEqual(expected));

test('BEGIN STATEMENT SET gathers its members, up to END', () => {
  const [set, next] = splitStatements('begin statement set;\n a;\n b;\nend;\nc');
  expect(set.members).toMatchObject([
    { text: 'a', line: 2, column: 2 },
    { text: 'b', line: 3 },
  ]);
  expect([set.isUnclosed, next.text]).toEqual([undefined, 'c']);
  expect(splitStatements('BEGIN STATEMENT SET; a; b')).toMatchObject([{ isUnclosed: true }]);
});

test('the statements of a span have their places in the whole script', () => {
  expect(splitStatements('a;\r\n  b c; d', { start: 4, end: 7 })).toEqual([
    { text: 'b', line: 2, column: 3, start: 6, end: 7 },
  ]);
});

test('statements come back as they were joined, whatever their strings, names and comments hold', async () => {
  const comment = fc.oneof(
    awkwardText.map((text) => `/* ${text.replaceAll('*', '')} */`),
    awkwardText.map((text) => `--${text.replace(/[\r\n]/g, '')}\n`),
  );
  const statement = fc
    .tuple(awkwardText, comment, awkwardText)
    .map(([value, note, name]) => `SELECT ${quoted(value)} ${note} AS ${quoted(name, '`')}`);
  await forAll(fc.array(fc.tuple(comment, statement)), (parts) => {
    const script = parts.map(([note, text]) => `${note}${text};`).join('');
    expect(texts(script)).toEqual(parts.map(([, text]) => text));
  });
});

test('the statements of any text are in it, in order', async () => {
  await forAll(awkwardText, (script) => {
    let reached = 0;
    for (const { text, start, end } of splitStatements(script)) {
      expect(start).toBeGreaterThanOrEqual(reached);
      expect(script.slice(start, end).startsWith(text)).toBe(true);
      reached = end;
    }
  });
});

test.each([
  ['|\na;\nb;', 'a'],
  ['a\n|x;\nb;', 'a\nx'],
  ['a;| b;', 'a'],
  ['a; |b;', 'b'],
  ['a; -- note|\nb;', 'a'],
  ['a;\n-- no|te\nb;', 'b'],
  ['a;\nb;\n\n|', 'b'],
  ['BEGIN STATEMENT SET; |a; END; b', 'BEGIN STATEMENT SET; a; END'],
  ['-- |', undefined],
])('the cursor in %j is at %j', (marked, expected) => {
  const script = marked.replace('|', '');
  expect(statementAt(splitStatements(script), script, marked.indexOf('|'))?.text).toBe(expected);
});
