import { expect, test } from 'vitest';
import { harmlessCreates } from '../../server/sql/missingObjects';
import { splitStatements } from '../../server/sql/split';

test.each([
  ['create table t (a INT, b AS a + 1)\n;create view v AS TABLE t', [1, 2]],
  ['CREATE TABLE t AS SELECT 1\n;CREATE TABLE u (a) WITH () AS TABLE t\n;CREATE OR REPLACE TABLE v (a INT)', []],
  ['CREATE TABLE IF NOT EXISTS c.d.`t` (a INT)\n;DROP TABLE t\n;CREATE TABLE t (b INT)', [3]],
  ['CREATE TABLE t (a INT)\n;CREATE TABLE u (a INT)\n;ALTER TABLE d.t ADD b INT', [2]],
])('%j', (script, lines) => {
  expect([...harmlessCreates(splitStatements(script))].map(({ line }) => line).sort()).toEqual(lines);
});
