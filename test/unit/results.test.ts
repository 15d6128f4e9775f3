import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellOrder } from '../../server/results/cells';
import { sheetOf, toCsv, toJson, toTabbed } from '../../server/results/export';
import { PLAIN_VIEW, Result } from '../../server/results/result';

const SEEDED = { seed: 20270104, numRuns: 300 };
const COLUMNS = [
  { name: 'id', type: 'BIGINT' },
  { name: 'name', type: 'STRING' },
];
const CHANGELOG = { ...PLAIN_VIEW, mode: 'changelog' };
const FEW = { rows: 3, characters: 1000 };

function resultOf(rows, { isStreaming = true, limits = undefined } = {}) {
  const result = new Result(COLUMNS, isStreaming, limits);
  for (const row of rows) result.add([row]);
  return result;
}

const inserts = (count) => Array.from({ length: count }, (_, n) => ['+I', String(n), 'x']);
const cells = (result, view = PLAIN_VIEW) => sheetOf(result, view).rows;
const ids = (result, view = PLAIN_VIEW) => result.rows(view).map(([, id]) => id);

describe('a stream', () => {
  const change = fc.tuple(
    fc.constantFrom('+I', '-U', '+U', '-D'),
    fc.constantFrom('1', '2'),
    fc.constantFrom('a', 'null', null),
  );

  test('keeps an updated row in its place', () => {
    const result = resultOf([
      ['+I', '1', 'a'],
      ['+I', '2', 'b'],
      ['-U', '1', 'a'],
      ['+U', '1', 'c'],
    ]);
    expect(cells(result)).toEqual([
      ['1', 'c'],
      ['2', 'b'],
    ]);
    expect(cells(result, CHANGELOG)[2]).toEqual(['-U', '1', 'a']);
  });

  test('adds up to the same bag of rows as counting does', async () => {
    const property = fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
      const bag = [];
      for (const [kind, ...row] of changes) {
        const key = JSON.stringify(row);
        if (kind.startsWith('+')) bag.push(key);
        else if (bag.includes(key)) bag.splice(bag.indexOf(key), 1);
      }
      const table = cells(resultOf(changes)).map((row) => JSON.stringify(row));
      expect(table.sort()).toEqual(bag.sort());
    });
    await fc.assert(property, SEEDED);
  });

  test('never holds more than its limit', async () => {
    const property = fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
      const result = resultOf(changes, { limits: FEW });
      expect(cells(result).length).toBeLessThanOrEqual(FEW.rows);
      expect(cells(result, CHANGELOG)).toEqual(changes.slice(-FEW.rows));
    });
    await fc.assert(property, SEEDED);
  });

  test('keeps the newest rows, and says so', () => {
    const result = resultOf(inserts(10), { limits: FEW });
    expect(ids(result)).toEqual(['7', '8', '9']);
    expect(result.partNotice(PLAIN_VIEW)).toBe('Only the newest 3 rows are kept.');
    expect(result.partNotice(CHANGELOG)).toBe('Only the newest 3 of 10 changes are kept.');
  });

  test('has a whole table when only its changelog is too long', () => {
    const updates = inserts(10).flatMap(([, id]) => [
      ['-U', String(id - 1), 'x'],
      ['+U', id, 'x'],
    ]);
    const result = resultOf(updates, { limits: FEW });
    expect([ids(result), result.partNotice(PLAIN_VIEW)]).toEqual([['9'], undefined]);
  });
});

describe('a batch', () => {
  test('keeps the first rows, and counts the rest', () => {
    const result = resultOf(inserts(10), { isStreaming: false, limits: FEW });
    expect(ids(result)).toEqual(['0', '1', '2']);
    expect(result.partNotice(PLAIN_VIEW)).toBe('Only the first 3 of 10 rows are kept.');
  });

  test('keeps fewer rows when they are long', () => {
    const long = inserts(3).map(([kind, id]) => [kind, id, 'x'.repeat(600)]);
    expect(ids(resultOf(long, { isStreaming: false, limits: FEW }))).toEqual(['0']);
  });

  test('takes a filter as plain text, in any case', () => {
    const result = resultOf([
      ['+I', '1', 'A.(c'],
      ['+I', '2', 'abc'],
    ]);
    expect(ids(result, { ...PLAIN_VIEW, filter: 'a.(' })).toEqual(['1']);
    expect(ids(result, { ...PLAIN_VIEW, filter: '+I' })).toEqual([]);
  });
});

test('integers of any size sort exactly', async () => {
  const property = fc.property(fc.bigInt(), fc.bigInt({ min: -3n, max: 3n }), fc.bigInt(), (a, step, far) => {
    for (const b of [a + step, far]) {
      expect(Math.sign(cellOrder('DECIMAL(38, 0)')(String(a), String(b))) + 0).toBe(Number(a > b) - Number(a < b));
    }
  });
  await fc.assert(property, SEEDED);
});

describe('export', () => {
  const sheet = {
    columns: [{ name: '=id', type: 'BIGINT' }, COLUMNS[1]],
    rows: [
      ['-9223372036854775808', null],
      ['2', ''],
      ['3', '=1+1'],
      ['4', 'a,"b"\t湖'],
    ],
  };

  test('CSV tells NULL from empty, and lets no text become a formula', () => {
    expect(toCsv(sheet).split('\r\n')).toEqual([
      `\ufeff"'=id","name"`,
      '-9223372036854775808,',
      '2,""',
      `3,"'=1+1"`,
      '4,"a,""b""\t湖"',
      '',
    ]);
  });

  test('the clipboard gets tabs', () => {
    expect(toTabbed(sheet, false)).toBe(`-9223372036854775808\t\n2\t\n3\t'=1+1\n4\t"a,""b""\t湖"`);
  });

  test('JSON keeps every digit, and every column of one name', () => {
    const twins = { columns: [COLUMNS[0], COLUMNS[0]], rows: [['9223372036854775807', null]] };
    expect(JSON.parse(toJson(twins))).toEqual([{ id: '9223372036854775807', id_: null }]);
  });
});
