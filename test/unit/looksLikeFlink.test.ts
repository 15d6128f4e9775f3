import { expect, test } from 'vitest';
import { looksLikeFlinkSql } from '../../server/sql/looksLikeFlink';

test.each([
  "create catalog c with ('type'='paimon')",
  "CREATE TABLE t (n INT) WITH ('connector' = 'datagen')",
  "SET 'execution.runtime-mode' = 'batch'",
  "USE CATALOG c; CREATE TABLE t (n INT) WITH ('bucket' = '2')",
  'EXECUTE STATEMENT SET BEGIN END',
  '-- lakelab: stack paimon=2.0.0',
])('%j is for Flink', (text) => expect(looksLikeFlinkSql(text)).toBe(true));

test.each([
  '',
  'CREATE TABLE t (id SERIAL PRIMARY KEY) WITH (fillfactor = 70)',
  "SELECT * FROM parts WHERE kind = 'connector'",
  'CREATE CATALOG c USING hive; USE CATALOG c',
  '-- An empty statement\nSET search_path = app',
])('%j is not', (text) => expect(looksLikeFlinkSql(text)).toBe(false));
