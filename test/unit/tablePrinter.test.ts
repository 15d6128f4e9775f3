import * as fc from 'fast-check';
import stringWidth from 'string-width';
import stripAnsi from 'strip-ansi';
import { expect, test } from 'vitest';
import { printable } from '../../server/cli/printable';
import { TablePrinter } from '../../server/cli/tablePrinter';
import { forAll } from '../support/properties';

const COLUMNS = [
  { name: 'id', type: 'BIGINT' },
  { name: '名', type: 'STRING' },
];

function printed(rows, columns = COLUMNS) {
  const table = new TablePrinter(columns, false);
  return stripAnsi(table.add(rows.map((cells) => ['+I', ...cells])) + table.end())
    .trimEnd()
    .split('\n');
}

test('numbers go right, Chinese is two wide, and NULL is no string', () => {
  expect(
    printed([
      ['1', '湖仓'],
      ['100', null],
      ['2', 'null'],
    ]),
  ).toEqual([
    '+-----+--------+',
    '|  id | 名     |',
    '+-----+--------+',
    '|   1 | 湖仓   |',
    '| 100 | <NULL> |',
    '|   2 | null   |',
    '+-----+--------+',
  ]);
});

test('no rows still have their header', () => expect(printed([])).toContain('| id | 名 |'));

test('a plan is printed as text', () => expect(printed([['a\r\n  b\n']], COLUMNS.slice(1))).toEqual(['a', '  b']));

test('a stream is printed as it comes, with its kinds', () => {
  const table = new TablePrinter(COLUMNS, true);
  expect(table.add([['+I', '1', 'a']])).toMatch(/op[^]*\| \+I \| +1 \| a +\|\n$/);
  expect(table.add([['-U', '1', 'a']])).toMatch(/^\| -U \| +1 \| a +\|\n$/);
});

test('a long batch is not held back, and a wider cell is not cut', () => {
  const table = new TablePrinter(COLUMNS, false);
  expect(table.add(Array(2000).fill(['+I', '1', 'a'])).split('\n').length).toBeGreaterThan(2000);
  expect(table.add([['+I', '123456', 'a']])).toBe('| 123456 | a  |\n');
  expect(table.rowCount).toBe(2001);
});

test('data cannot steer the terminal', () => {
  expect(printable('\x1b[2J\r\n\x7f\x9b')).toBe('\\u001b[2J\\r\\n\\u007f\\u009b');
});

test('all lines of a table are equally wide', async () => {
  const cell = fc.option(fc.string({ unit: fc.constantFrom(...'a |湖😀\t\n\x1b') }));
  await forAll(fc.array(fc.tuple(cell, cell)), (rows) => {
    const lines = printed(rows);
    expect(lines).toHaveLength(rows.length + 4);
    expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
  });
});
