import { beforeAll, describe, expect, test } from 'vitest';
import { sharedLab } from '../support/lab';
import { ON_STACK, STACKS } from '../support/matrix';
import { CATALOG, TICKS } from '../support/scripts';

/** In each script, § marks where the error belongs. */
const MISTAKES = [
  ['a syntax error', 'SHOW TABLES;\n-- note\nSELECT id\n  FROM t\n  WHERE id = 1 §2', /"2"/],
  ['an unknown column', 'SHOW TABLES; /* 湖仓 */ SELECT id, §nope FROM t', /Column 'nope' not found/],
  ['an unknown table, after CRLF and tabs', 'SHOW TABLES;\r\nSELECT *\r\n\t\tFROM §nope', /'nope' not found/],
  ['an unknown function', 'SELECT\n §nope(id) FROM t', /No match found for function signature nope/],
  ['a column after the warehouse', "SELECT '${warehouse}', §nope FROM t", /Column 'nope' not found/],
  ['a catalog with a stray word', "CREATE CATALOG c WITH ('type' = 'paimon', 'warehouse' = '${warehouse}') §x", /"x"/],
  ['a missing semicolon', 'USE CATALOG paimon\n§SELECT 1', /"SELECT"/],
  ['a full-width comma', 'SELECT id§， v FROM t', /Type , in its place/],
  ['an open quote', "SELECT 1,\n §'a;\nSELECT 2;", /never closed/],
  [
    'a member of a set',
    'BEGIN STATEMENT SET;\nINSERT INTO t TABLE t;\nINSERT INTO t SELECT * FROM §nope;\nEND',
    /'nope'/,
  ],
  ['a set with no end', 'SHOW TABLES;\n§BEGIN STATEMENT SET;\nINSERT INTO t TABLE t;', /no end/],
  ['an end with no set', 'SHOW TABLES;\n§END;', /closes nothing/],
  ['a statement for the gateway', "§REMOVE JAR 'a.jar'", /cannot run it embedded/],
  ['a stream in batch mode', `${TICKS}§TABLE ticks`, /First run: SET .* = 'streaming'/],
  ['a function in the lake', "§CREATE FUNCTION f AS 'F'", /Write CREATE TEMPORARY FUNCTION/],
  ['a misspelt statement', 'SHOW TABLES;\n§SELCT 1', /No statement starts like this/],
  ['a note that is no comment', 'SHOW TABLES; §查询\nSELECT 1', /put -- before it/],
  ['a character that is not SQL', 'SELECT 1\n  §# note\n, 2', /not SQL/],
  ['an emoji', 'SELECT 1 AS §😀, 2', /not SQL/],
  ['a query in a set', '§BEGIN STATEMENT SET;\nSELECT 1;\nEND;', /only INSERT/],
  [
    'a bad option',
    "CREATE TEMPORARY TABLE g (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = 'x');\n§TABLE g",
    /number-of-rows/,
  ],
  ['a wrong type', "\n§INSERT INTO t VALUES ('x', 'y')", /types.*do not match/],
  ['a failing job', "\n §SELECT CAST(s AS INT) FROM (VALUES ('1'), ('x')) AS v (s)", /For input string: 'x'/],
  ['a failing write', "\n§INSERT INTO t SELECT CAST(s AS INT), s FROM (VALUES ('1'), ('x')) AS v (s)", /string: 'x'/],
  ['a jar that is not there', "\n§ADD JAR 'absent.jar'", /absent\.jar/],
  ['an unknown connector', "CREATE TEMPORARY TABLE u (n INT) WITH ('connector' = 'nope');\n§TABLE u", /'nope'/],
];

describe.each(STACKS)(ON_STACK, (stack) => {
  const { lab, sql, rows, failure, seen } = sharedLab({ stack });
  beforeAll(() => sql(`${CATALOG} CREATE TABLE t (id INT, v STRING);`));

  test.each(MISTAKES)('%s is named briefly, at its place', async (_, marked, cause) => {
    const before = marked.split('§')[0].split('\n');
    const { message, facts } = await failure(marked.replace('§', ''));
    expect(message).toMatch(cause);
    expect(message).toMatch(/^.{1,401}$/);
    expect(message).not.toMatch(/org\.apache\.\S+Exception|line \d/);
    expect(facts).toMatchObject({ blame: 'input', place: { line: before.length, column: before.at(-1).length + 1 } });
  });

  test('the whole trace comes along, and nothing after the error runs', async () => {
    const { code, facts } = await failure("SELECT nope FROM t; INSERT INTO t VALUES (1, 'a')");
    expect(code).toBe('invalid-sql');
    expect(facts.detail).toMatch(/\tat org\.apache\.flink[^]*Caused by/);
    expect(facts.place.file).toMatch(/script\.sql$/);
    expect(await rows('TABLE t')).toEqual([]);
  });

  test('secrets are in no event, error or log line', async () => {
    const events = [];
    const onEvent = (event) => events.push(event);
    const errors = [
      await failure(
        `SET 's3.secret-key' = 'hunter-one'; SET 'pipeline.name' = 'job of hunter-one'; SET;
        CREATE TABLE s (n INT) WITH ('my.password' = 'hunter''two'); INSERT INTO s VALUES (1);
        SHOW CREATE TABLE s;
        CREATE TEMPORARY TABLE d (n INT) WITH ('connector' = 'datagen', 'url' = 'db://me:hunter-three@localhost',
          'properties.sasl.jaas.config' = 'Login required password="hunter-four";');
        TABLE d`,
        { onEvent },
      ),
      await failure("CREATE TABLE e (n INT) WITH ('password' = 'hunter-five' 'a' = 'b')", { onEvent }),
      await failure("CREATE TABLE e (n INT) WITH ('password' 'hunter-six')", { onEvent }),
    ];
    const shown = JSON.stringify([
      events,
      errors.map(({ message, facts }) => [message, facts]),
      lab.jobs.map(({ name }) => name),
      seen,
    ]);
    expect(errors[0].message).toContain('Unsupported options');
    expect(shown).toContain('s3.secret-key');
    expect(shown.match(/.{0,60}hunter.{0,20}/g)).toBeNull();
  });
});
