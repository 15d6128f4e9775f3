import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folders';
import { sharedLab } from '../support/lab';
import { ON_STACK, STACKS } from '../support/matrix';
import { CATALOG } from '../support/scripts';
import { writeUdfJar } from '../support/udfs';

const table = (name, options = "'bucket' = '1'") =>
  `CREATE TABLE ${name} (id INT PRIMARY KEY NOT ENFORCED, v STRING) WITH (${options});`;

describe.each(STACKS)(ON_STACK, (stack) => {
  const { sql, rows, failure, seen, workspace, runtime } = sharedLab({ stack });
  beforeAll(() => sql(CATALOG));

  test('DDL and writes give no result table, and queries do', async () => {
    const { events } = await sql(`${table('plain')}\nINSERT INTO plain VALUES (1, 'a');\nTABLE plain`);
    expect(events.map(({ type }) => type).join(' ')).toBe('statement done statement done statement columns rows done');
    expect(events.flatMap(({ line }) => line ?? [])).toEqual([1, 2, 3]);
  });

  test('semicolons in strings, names and comments reach Flink', async () => {
    const result = await sql("SELECT 'a;''b' AS `c;d`, -- e;\n /* f; */ '-- 湖仓😀' AS 名;");
    expect(result.columns.map(({ name }) => name)).toEqual(['c;d', '名']);
    expect(result.rows).toEqual([["a;'b", '-- 湖仓😀']]);
  });

  test('values are exact, and NULL is no string', async () => {
    const result =
      await sql(`SELECT 9223372036854775807, CAST('-12345678901234567890.123456789012345678' AS DECIMAL(38, 18)),
      CAST(NULL AS STRING), 'null', '<NULL>', '', TRUE, TIMESTAMP '2026-01-02 03:04:05.678', ARRAY[1, NULL], x'00ff'`);
    expect(result.columns[1].type).toMatch(/^DECIMAL\(38, 18\)/);
    expect(result.rows).toEqual([
      [
        ...['9223372036854775807', '-12345678901234567890.123456789012345678', null, 'null', '<NULL>', '', 'TRUE'],
        ...['2026-01-02 03:04:05.678', '[1, NULL]', "x'00ff'"],
      ],
    ]);
  });

  test('a result of many pages comes whole', async () => {
    const all = await rows(`CREATE TEMPORARY TABLE many (n INT) WITH (
      'connector' = 'datagen', 'number-of-rows' = '100000', 'rows-per-second' = '1000000',
      'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '100000');
      SELECT * FROM many`);
    expect([all.length, new Set(all.flat()).size]).toEqual([100_000, 100_000]);
  });

  test.each([
    ['begun', (inserts) => `BEGIN STATEMENT SET;\n${inserts}\nEND;`],
    ['executed', (inserts) => `EXECUTE STATEMENT SET BEGIN\n${inserts}\nEND;`],
  ])('a statement set that is %s writes every table', async (name, set) => {
    const inserts = `INSERT INTO ${name}1 VALUES (1, CASE WHEN TRUE THEN 'a' END); INSERT INTO ${name}2 VALUES (2, 'b');`;
    await sql(table(`${name}1`) + table(`${name}2`) + set(inserts));
    expect((await rows(`SELECT v FROM ${name}1 UNION ALL SELECT v FROM ${name}2`)).sort()).toEqual([['a'], ['b']]);
  });

  test('UPDATE, DELETE and CALL each finish before the next statement', async () => {
    await sql(`${table('changed')} INSERT INTO changed VALUES (1, 'a'), (2, 'b');
      UPDATE changed SET v = 'z' WHERE id = 1; DELETE FROM changed WHERE v = 'b';`);
    expect(await rows("CALL sys.compact(`table` => 'default.changed')")).toHaveLength(1);
    expect(await rows('SELECT commit_kind FROM changed$snapshots ORDER BY snapshot_id DESC LIMIT 1')).toEqual([
      ['COMPACT'],
    ]);
    expect(await rows('SELECT * FROM changed')).toEqual([['1', 'z']]);
  });

  test('a hint at the end of a statement counts', async () => {
    await sql(`${table('past')} INSERT INTO past VALUES (1, 'old'); INSERT INTO past VALUES (1, 'new');`);
    expect(await rows("SELECT v FROM past /*+ OPTIONS('scan.snapshot-id' = '1') */;")).toEqual([['old']]);
  });

  test('CREATE TABLE AS, INSERT OVERWRITE and TRUNCATE', async () => {
    expect(await rows('CREATE TABLE copied AS SELECT 1 AS n; TABLE copied')).toEqual([['1']]);
    expect(await rows('INSERT OVERWRITE copied VALUES (2); TABLE copied')).toEqual([['2']]);
    expect(await rows('TRUNCATE TABLE copied; TABLE copied')).toEqual([]);
  });

  test('EXPLAIN, DESCRIBE and SHOW', async () => {
    expect((await rows(`${table('shown')} EXPLAIN SELECT v FROM shown`))[0][0]).toContain('Optimized Execution Plan');
    expect((await rows('DESCRIBE shown')).map(([name]) => name)).toEqual(['id', 'v']);
    expect(await rows('SHOW TABLES')).toContainEqual(['shown']);
  });

  test('a parallelism far above the cores', async () => {
    const count = await rows(`SET 'parallelism.default' = '32'; ${table('wide', "'bucket' = '32'")}
      CREATE TEMPORARY TABLE ids (id INT, v STRING) WITH (
        'connector' = 'datagen', 'number-of-rows' = '500',
        'fields.id.kind' = 'sequence', 'fields.id.start' = '1', 'fields.id.end' = '500');
      INSERT INTO wide SELECT * FROM ids;
      SELECT COUNT(*) FROM wide a JOIN wide b ON a.v = b.v; RESET 'parallelism.default'`);
    expect(count).toEqual([['500']]);
  });

  test('a query of many branches runs at the parallelism that eight cores get', async () => {
    const branch = (n) =>
      `SELECT DISTINCT n FROM slow /*+ OPTIONS('fields.n.min' = '${n}', 'fields.n.max' = '${n}') */`;
    const branches = Array.from({ length: 12 }, (_, n) => branch(n)).join(' UNION ALL ');
    const count = await rows(`SET 'parallelism.default' = '8';
      CREATE TEMPORARY TABLE slow (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '16', 'rows-per-second' = '8');
      SELECT COUNT(*) FROM (${branches}); RESET 'parallelism.default'`);
    expect(count).toEqual([['12']]);
  });

  test('ADD JAR brings functions, and what they print is output', async () => {
    await writeUdfJar(path.join(workspace, 'my udfs.jar'), await runtime(), {
      Shout: 'String eval(String s) { return s.toUpperCase(); }',
      Noisy: String.raw`String eval(String s) throws Exception {
        System.out.print("{\"id\":1} 湖" + s);
        new java.io.FileOutputStream(java.io.FileDescriptor.out).write("raw".getBytes());
        return s; }`,
    });
    await sql(`ADD JAR 'my udfs.jar';
      CREATE TEMPORARY FUNCTION shout AS 'Shout'; CREATE TEMPORARY SYSTEM FUNCTION noisy AS 'Noisy'`);
    expect((await rows("SELECT shout(noisy(s)) FROM (VALUES ('a'), ('b')) AS t (s)")).sort()).toEqual([['A'], ['B']]);
    expect(seen.output).toContain('{"id":1} 湖a');
    expect((await rows('SHOW JARS'))[0][0]).toContain('udfs.jar');
    expect(await rows("SET 'pipeline.name' = 'another environment'; SELECT shout('c'); RESET")).toEqual([['C']]);
  });

  test('the print connector writes to the output', async () => {
    await sql("CREATE TEMPORARY TABLE out1 (s STRING) WITH ('connector' = 'print'); INSERT INTO out1 VALUES ('打印')");
    expect(seen.output).toContain('+I[打印]');
  });

  test('csv is read and json is written, at paths relative to the workspace', async () => {
    writeFiles(workspace, { 'in.csv': '1,"湖, 仓"\n' });
    const file = (name, format, at) => `CREATE TEMPORARY TABLE ${name} (id INT, v STRING)
      WITH ('connector' = 'filesystem', 'path' = '${at}', 'format' = '${format}');`;
    await sql(`${file('a', 'csv', 'in.csv')} ${file('b', 'json', 'out')} INSERT INTO b SELECT * FROM a`);
    const [[written]] = await rows(
      'CREATE TEMPORARY TABLE c (`file.name` STRING NOT NULL METADATA) LIKE b; SELECT `file.name` FROM c',
    );
    expect(JSON.parse(readFileSync(path.join(workspace, 'out', written), 'utf8'))).toEqual({ id: 1, v: '湖, 仓' });
  });

  test('QUIT ends the script', async () => {
    expect(await rows('SHOW CURRENT CATALOG; QUIT; no SQL at all')).toEqual([['paimon']]);
  });

  test('STOP JOB names a job that is not there', async () => {
    expect(await failure("STOP JOB 'nobody'")).toMatchObject({ code: 'no-such-job' });
  });
});
