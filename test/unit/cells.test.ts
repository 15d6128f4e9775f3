import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCells, printCells } from '../../server/sql/cells';
import { directivesOf } from '../../server/sql/directives';
import { splitStatements } from '../../server/sql/split';
import { awkwardText, forAll } from '../support/properties';

const SCRIPT = `\r\n--# 标题\r\n--\r\n--  text\r\n\r\n\r\n-- lakelab: take 1\r\nSELECT 1;  -- one\r\nSELECT\r\n\r\n\t2;\r\n \r\n/* why */\r\n\r\nSELECT 3`;

function edited(change) {
  const notebook = parseCells(SCRIPT);
  change(notebook.cells);
  return printCells(notebook).text;
}

test('comments that stand apart are prose, and a blank line between statements ends a cell', () => {
  expect(parseCells(SCRIPT).cells.map(({ kind, value }) => [kind, value])).toEqual([
    ['prose', '# 标题\n\n text'],
    ['code', '-- lakelab: take 1\nSELECT 1;  -- one\nSELECT\n\n\t2;'],
    ['prose', 'why'],
    ['code', 'SELECT 3'],
  ]);
});

test('any file is saved as it was read', async () => {
  await forAll(awkwardText, (text) => expect(printCells(parseCells(text)).text).toBe(text));
});

test("an edit changes only its cell, in the file's line ends", () => {
  expect(edited((cells) => (cells[2].value = 'a\nb'))).toBe(SCRIPT.replace('/* why */', '/*\r\na\r\nb\r\n*/'));
  expect(edited((cells) => (cells[3].value = 'SELECT\n4'))).toBe(SCRIPT.replace('SELECT 3', 'SELECT\r\n4'));
});

test('a statement without a semicolon does not run into a cell that is added', () => {
  const text = edited((cells) => cells.push({ kind: 'code', value: 'SELECT 4' }));
  expect(
    splitStatements(text)
      .map((statement) => statement.text)
      .slice(2),
  ).toEqual(['SELECT 3', 'SELECT 4']);
});

test('no prose becomes SQL or a directive', async () => {
  await forAll(
    fc.tuple(awkwardText, fc.constantFrom(0, 2), fc.constantFrom('', '\nlakelab: x', '*/')),
    ([value, at, more]) => {
      const text = edited((cells) => (cells[at].value = value + more));
      expect([splitStatements(text).length, directivesOf(text).length]).toEqual([3, 1]);
    },
  );
});
