import { describe, expect, test } from 'vitest';
import { sharedLab } from '../support/lab';
import { ON_STACK, STACKS } from '../support/matrix';
import { BATCH, CATALOG, STREAMING } from '../support/scripts';

const EPOCH = 'SELECT CAST(TO_TIMESTAMP_LTZ(0, 3) AS STRING);';
const zone = (name) => `SET 'table.local-time-zone' = '${name}';`;
const lastLineOf = (text) => ({ start: text.lastIndexOf('\n') + 1, end: text.length });

describe.each(STACKS)(ON_STACK, (stack) => {
  const { sql, rows, failure } = sharedLab({ stack });
  const settingsOf = async (request) => Object.fromEntries(await rows('SET', request));

  test('SET takes effect, and RESET forgets one value or all', async () => {
    const file = { session: 'set' };
    expect(await rows(zone('Asia/Shanghai') + EPOCH, file)).toEqual([['1970-01-01 08:00:00.000']]);
    await sql("SET 'a' = '1'; SET b=file:///x/y; SET 'c' = '3'; RESET 'c'", file);
    expect(await settingsOf(file)).toMatchObject({ a: '1', b: 'file:///x/y' });
    expect(await settingsOf(file)).not.toHaveProperty('c');
    await sql('RESET', file);
    expect(await settingsOf(file)).not.toHaveProperty('a');
    expect(await rows(EPOCH, file)).toEqual(await rows(EPOCH, { session: 'never set' }));
  });

  test('a SET that Flink refuses leaves the session as it was', async () => {
    const file = { session: 'bad set' };
    const error = await failure("SET 'a' = '1';\nSET 'execution.runtime-mode' = 'steaming'", file);
    expect(error.message).toContain('steaming');
    expect(error.facts.place.line).toBe(2);
    expect(await settingsOf(file)).toMatchObject({ a: '1', 'execution.runtime-mode': 'batch' });
    expect(await rows('SELECT 1', file)).toEqual([['1']]);
  });

  test('catalogs, temporary objects and SET values last across a change of mode', async () => {
    const file = { session: 'modes' };
    await sql(`${CATALOG} ${zone('Asia/Tokyo')} CREATE TEMPORARY VIEW v AS VALUES (1), (1);`, file);
    const kinds = async (mode) => (await sql(`${mode} SELECT COUNT(*) FROM v`, file)).changes.map(([kind]) => kind);
    expect(await kinds(STREAMING)).toEqual(['+I', '-U', '+U']);
    expect(await rows(EPOCH, file)).toEqual([['1970-01-01 09:00:00.000']]);
    expect(await kinds(BATCH)).toEqual(['+I']);
    expect(await rows('SHOW CURRENT CATALOG', file)).toEqual([['paimon']]);
  });

  test('a watermark that was declared in batch mode makes a time attribute in streaming mode', async () => {
    await rows(`RESET; CREATE TEMPORARY TABLE timed (stamp TIMESTAMP(3), WATERMARK FOR stamp AS stamp)
      WITH ('connector' = 'datagen', 'number-of-rows' = '2');`);
    expect(await rows("SET 'execution.runtime-mode' = 'streaming'; SELECT stamp FROM timed")).toHaveLength(2);
    expect(await rows('RESET; SELECT stamp FROM timed')).toHaveLength(2);
  });

  test('each file has its own session, and running a whole file starts it afresh', async () => {
    await sql(CATALOG, { session: 'one' });
    expect(await rows('SHOW CATALOGS', { session: 'other' })).toEqual([['default_catalog']]);
    expect(await rows('SHOW CATALOGS', { session: 'one', span: undefined })).toEqual([['default_catalog']]);
  });

  test('running the same CREATE CATALOG again is no error, but another of its name is', async () => {
    const file = { session: 'again' };
    await sql(CATALOG + CATALOG, file);
    const error = await failure("CREATE CATALOG paimon WITH ('type' = 'generic_in_memory')", file);
    expect(error.code).toBe('already-exists');
  });

  test('a selection is set up by the lines above it, which write nothing', async () => {
    await sql(`${CATALOG} CREATE TABLE kept (n INT); INSERT INTO kept VALUES (1);`, { session: 'earlier' });
    const text = `${CATALOG}INSERT INTO kept VALUES (2);
      DROP TABLE kept;
      CREATE TABLE made AS SELECT 1 AS n;
      CREATE TEMPORARY VIEW doubled AS SELECT n * 2 FROM kept;
      TABLE doubled`;
    const file = { session: 'selection' };
    const result = await sql(text, { ...file, span: lastLineOf(text) });
    expect(result.rows).toEqual([['2']]);
    expect(result.events.slice(0, 2)).toMatchObject([{ text: expect.stringMatching(/1, 2, 6$/) }, { line: 7 }]);
    expect(await rows('SHOW TABLES', file)).toEqual([['doubled'], ['kept']]);
    const again = await sql(text, { ...file, span: lastLineOf(text) });
    expect(again.events[0].type).toBe('statement');
  });

  test('a selection does not run if the USE above it fails', async () => {
    const text = 'USE CATALOG nowhere;\nCREATE TABLE misplaced (n INT)';
    const error = await failure(text, { session: 'lost', span: lastLineOf(text) });
    expect(error.message).toContain('nowhere');
    expect(error.facts.place.line).toBe(1);
  });

  test('a temporary table that was edited can be dropped and made again', async () => {
    const file = { session: 'edited' };
    const view = (n) => `DROP TEMPORARY VIEW IF EXISTS v; CREATE TEMPORARY VIEW v AS SELECT ${n}; TABLE v`;
    for (const n of ['1', '2', '1']) expect(await rows(view(n), file)).toEqual([[n]]);
    expect((await failure('CREATE TEMPORARY VIEW v AS SELECT 2', file)).code).toBe('already-exists');
  });
});
