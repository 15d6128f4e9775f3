import { expect, test } from 'vitest';
import { placesForIfNotExists } from '../../server/sql/ifNotExists';
import { splitStatements } from '../../server/sql/split';

test.each([
  'CREATE CATALOG| c; CREATE DATABASE| d;\ncreate table|`t` (n INT)',
  'CREATE /* TABLE */ TEMPORARY VIEW| v AS TABLE t',
  "CREATE TEMPORARY SYSTEM FUNCTION| f AS 'F'",
  'CREATE TABLE if /* really */ not exists t (n INT)',
  'CREATE OR REPLACE TABLE t AS SELECT 1',
  "SHOW CREATE TABLE t; SELECT 'CREATE TABLE t'",
])('it goes at each bar in %j', (marked) => {
  const script = marked.replaceAll('|', '');
  const places = placesForIfNotExists(splitStatements(script));
  expect(places.reduceRight((text, at) => `${text.slice(0, at)}|${text.slice(at)}`, script)).toBe(marked);
});
