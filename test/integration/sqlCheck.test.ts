import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { allLessons } from '../../server/labs/lessons';
import { Examiner, withFixes } from '../../server/sql/language/examiner';
import { allTours } from '../../server/tours/tour';
import { lakelab } from '../support/cli';
import { COMPLETE } from '../support/doctor';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { firstOf, ON_STACK, STACKS } from '../support/matrix';
import { pom } from '../support/poms';
import { CATALOG, STREAMING, TICKS } from '../support/scripts';
import { snippetsIn } from '../support/snippets';

const TABLE = `${CATALOG}CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v STRING);\n`;
const withOptions = (options) => `${CATALOG}CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v INT) WITH (${options});`;

/** § is where the one finding starts. Those with a fix have none after it. */
const MISTAKES = [
  ['invalid-sql', `${TABLE}SELECT id,\n  §nope FROM t;`],
  ['invalid-sql', `${TABLE}SELECT '湖仓', id FORM §t WHERE id > 1;`],
  ['invalid-sql', `${TABLE}SELECT * FROM §absent;`],
  ['invalid-sql', `${TABLE}ALTER TABLE t RENAME v TO w;\nSELECT w, §v FROM t;`],
  ['invalid-sql', `${TABLE}CREATE TEMPORARY VIEW w AS SELECT §nope FROM t;\nSELECT * FROM w;`],
  ['invalid-sql', `${TABLE}§INSERT INTO t VALUES (1);`],
  ['invalid-sql', `${TABLE}§INSERT INTO t VALUES ('a', 'b');`],
  ['invalid-sql', `${TABLE}BEGIN STATEMENT SET;\nINSERT INTO t SELECT §nope, v FROM t;\nEND;`],
  ['reserved-word', 'CREATE TEMPORARY TABLE e (id INT, §method STRING);', true],
  ['reserved-word', `${TABLE}SELECT * FROM paimon.§default.t;`, true],
  ['unknown-option', withOptions("§'buckets' = '1'"), true],
  ['unknown-option', withOptions("'merge-engine' = 'aggregation', §'fields.v.agregate-function' = 'sum'"), true],
  ['unknown-option', `${TABLE}SELECT * FROM t /*+ OPTIONS(§'scan.snapshotid' = '1') */;`, true],
  ['unknown-option', "CREATE TEMPORARY TABLE g (n INT) WITH ('connector' = 'datagen', §'number-of-row' = '1');", true],
  ['bad-option-value', withOptions("'merge-engine' = §'partial_update'"), true],
  ['bad-option-value', withOptions("'bucket' = §'two'")],
  ['bad-option-value', "SET 'execution.runtime-mode' = §'streming';", true],
  ['missing-connector', "CREATE TEMPORARY TABLE g (n INT) WITH ('connector' = §'datagn');", true],
  ['foreign-connector', `${CATALOG}CREATE TABLE g (n INT) WITH ('connector' = §'datagen');`, true],
  ['batch-only', `${TABLE}${STREAMING}§DELETE FROM t WHERE id = 1;`, true],
  ['batch-only', `${TABLE}${STREAMING}SELECT * FROM t §ORDER BY id;`, true],
  [
    'no-checkpoints',
    `${TABLE}${STREAMING}${TICKS}SET 'execution.checkpointing.interval' = '0 s';\nINSERT INTO §t SELECT 1, 'a' FROM ticks;`,
    true,
  ],
  ['upsert-without-key', `${CATALOG}CREATE TABLE t (id INT, v INT) WITH (§'merge-engine' = 'partial-update');`, true],
  ['no-changelog-producer', `${withOptions("'merge-engine' = 'partial-update'")}\n${STREAMING}SELECT * FROM §t;`, true],
  ['trino-syntax', `${TABLE}SELECT * FROM t §FOR VERSION AS OF 1;`, true],
  ['two-slash-uri', "CREATE CATALOG p WITH ('type' = 'paimon', 'warehouse' = §'file://C:/lake');", true],
  ['bad-directive', '§-- lakelab: nope\nSELECT 1;'],
];

const SOUND = [
  withOptions(
    "'fields.v.aggregate-function' = 'sum', 'merge-engine' = 'Aggregation', 'parquet.block.size' = '1', 'snapshot.time-retained' = '1 h'",
  ),
  `${TABLE}SELECT * FROM t$snapshots s, t WHERE 'a' = 'b' AND v <> '"x"'; -- "FOR VERSION AS OF 1"`,
  `${TABLE}CREATE TEMPORARY FUNCTION shout AS 'no.Such' USING JAR 'absent.jar';\nCREATE TEMPORARY VIEW w AS SELECT SHOUT(v) AS s FROM t;\nSELECT s FROM w;`,
  `${TABLE}CREATE TABLE u AS SELECT id, v FROM t;\nCREATE TABLE w LIKE u;\nALTER TABLE w RENAME TO x;\nINSERT INTO x (id) SELECT id FROM u;\nUPDATE t SET v = 'a';\nDELETE FROM t;\nDROP TABLE u;`,
  `${TABLE}CALL sys.compact(\`table\` => 'default.t');\nSELECT * FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '2026-01-01 00:00:00';`,
  `${STREAMING}CREATE TEMPORARY TABLE e (n INT, ts TIMESTAMP(3), p AS PROCTIME(), f STRING METADATA FROM 'file.path' VIRTUAL, WATERMARK FOR ts AS ts)
  WITH ('connector' = 'filesystem', 'path' = 'x', 'format' = 'csv', 'csv.field-delimiter' = ';');
SELECT * FROM e ORDER BY ts;\nSELECT window_start, COUNT(*) FROM TABLE(TUMBLE(TABLE e, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end;`,
];

describe.each(STACKS)(ON_STACK, (stack) => {
  const { lab, sql, failure, workspace: usedWorkspace } = sharedLab({ stack });
  const examiner = new Examiner(lab);
  afterAll(() => examiner.dispose());
  async function examine(text, workspace = newFolder()) {
    const source = { language: 'sql', text, workspace };
    return examiner.examine(source, await examiner.jarsOf(source, silentTask()).catch(() => undefined));
  }
  const complaints = async (...args) =>
    (await examine(...args)).filter(({ severity }) => severity !== 'information').map(({ message }) => message);

  test.each(MISTAKES)('%s: %j', async (code, marked, isFixed = false) => {
    const text = marked.replace('§', '');
    const findings = await examine(text);
    expect(findings).toMatchObject([{ code, start: marked.indexOf('§') }]);
    if (isFixed) expect(await complaints(withFixes(text, findings))).toEqual([]);
  });

  test('each that is said to fail does fail when it runs', async () => {
    const FAILING = /invalid-sql|reserved-word|bad-option-value|foreign-connector|batch-only|no-changelog|trino-syntax/;
    for (const [index, [, marked]] of MISTAKES.filter(([code]) => FAILING.test(code)).entries()) {
      const { facts } = await failure(marked.replace('§', ''), { session: `mistake ${index}`, warehouse: newFolder() });
      expect(facts.blame).toBe('input');
    }
  });

  test.each(SOUND)('nothing is wrong with %j', async (text) => expect(await complaints(text)).toEqual([]));

  test('nor with any lesson, tour or snippet', async () => {
    const { 'paimon-catalog': paimon, ...catalogs } = snippetsIn('catalogs');
    const scripts = [
      ...firstOf(await allLessons('zh-cn'), 6).map(({ text }) => text),
      ...(await allTours('en')).map(({ script }) => script),
      ...Object.values(catalogs),
      paimon + Object.values(snippetsIn('sql')).join(''),
    ];
    for (const script of scripts) expect(await complaints(script), script).toEqual([]);
  });

  test('checking creates nothing and calls nobody, and what a server may have is not reported', async () => {
    let calls = 0;
    const server = net.createServer((socket) => (calls++, socket.destroy())).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close());
    const [workspace, uri] = [newFolder(), `http://127.0.0.1:${server.address().port}`];
    const text = `${TABLE}INSERT INTO t VALUES (1, 'a');\nADD JAR '${uri}/a.jar';
CREATE CATALOG far WITH ('type' = 'paimon', 'metastore' = 'rest', 'uri' = '${uri}');\nSELECT x FROM far.db.anything;`;
    expect(await complaints(text, workspace)).toEqual([]);
    expect(await complaints(text.replace(/ADD JAR.*/, ''), workspace)).toEqual([]);
    expect([readdirSync(workspace), calls]).toEqual([[], 0]);
  });

  test('tables on disk are known, also while a job runs', async () => {
    const { jobs } = await sql(
      `${CATALOG}CREATE TABLE stored (n BIGINT);\n${STREAMING}${TICKS}INSERT INTO stored SELECT * FROM ticks;`,
    );
    expect(await complaints(`${CATALOG}SELECT n FROM stored;\nSELECT m FROM stored;`, usedWorkspace)).toEqual([
      expect.stringContaining("'m' not found"),
    ]);
    await jobs[0].cancel();
  });
});

async function check(cwd, ...args) {
  const { stdout, exitCode } = await lakelab(cwd, ['check', '--json', ...args]);
  return { exitCode, found: JSON.parse(stdout).map(({ line, code }) => `${line} ${code}`) };
}

test('each statement of the kinds that fail in the Iceberg tutorial is flagged', async () => {
  const text = `CREATE CATALOG ice WITH ('type' = 'iceberg', 'catalog-type' = 'hadoop', 'warehouse' = '\${warehouse}');
CREATE TABLE ice.default.first (id STRING);
CREATE TABLE ice.\`default\`.clicks (id STRING, ts TIMESTAMP(3)) WITH ('write.upsert.enabled' = 'true');
CREATE TABLE source (id STRING, ts TIMESTAMP(3)) WITH ('connector' = 'kafka', 'topic' = 'a', 'format' = 'json', 'scan.startup.mode' = 'latest-offset');
INSERT INTO ice.\`default\`.clicks SELECT * FROM source;
${STREAMING}INSERT INTO ice.\`default\`.summary SELECT id FROM source;
SELECT * FROM ice.\`default\`."clicks$snapshots";
SELECT * FROM ice.\`default\`.clicks FOR SYSTEM_TIME AS OF TIMESTAMP '2023-07-01 10:00:00';
CREATE TABLE ice.\`default\`.daily (ts TIMESTAMP(3)) PARTITIONED BY (days(ts));`;
  expect(await check(newFolder({ 'a.sql': text }), 'a.sql')).toEqual({
    exitCode: 1,
    found: [
      '2 reserved-word',
      '3 upsert-without-key',
      '4 skips-earlier-events',
      '5 streaming-only',
      '7 invalid-sql',
      '8 trino-syntax',
      '9 trino-syntax',
      '10 trino-syntax',
    ],
  });
});

test("--fix mends a folder's Flink scripts and their pom, keeps a BOM and CRLF, and leaves PostgreSQL alone", async () => {
  const script = (key) =>
    `\ufeff-- 湖\r\nCREATE TEMPORARY TABLE c (n INT) WITH ('connector' = 'filesystem', '${key}' = 'x', 'format' = 'csv');\r\n`;
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies: COMPLETE }), 'postgres.sql': 'SELECT "a"::date;' });
  writeFileSync(path.join(cwd, 'a.sql'), script('pth'));
  expect((await check(cwd, 'a.sql')).found).toEqual(['2 unknown-option', '2 missing-connector']);
  expect((await check(cwd, '--fix')).found.filter((each) => /option|connector|trino/.test(each))).toEqual([]);
  expect(readFileSync(path.join(cwd, 'a.sql'), 'utf8')).toBe(script('path'));
  expect(readFileSync(path.join(cwd, 'pom.xml'), 'utf8')).toContain('flink-csv');
});
