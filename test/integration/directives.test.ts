import { expect, test } from 'vitest';
import { sharedLab } from '../support/lab';
import { BATCH, CATALOG, STREAMING, TICKS } from '../support/scripts';

const { lab, sql, rows, failure } = sharedLab();

test('an expected error is shown, and the script goes on', async () => {
  const { events, rows: last } = await sql('-- lakelab: expect error NOT FOUND\nSELECT nope;\nSELECT 1;');
  expect(events.find(({ type }) => type === 'expectedError').error.message).toContain("'nope' not found");
  expect(last).toEqual([['1']]);
});

test.each([
  ['expect error', 'SELECT 1', 'no-error', 2],
  ['expect error something else', 'SELECT nope', expect.not.stringMatching(/^no-error$/), 2],
  ['wait 1 s', 'SELECT FALSE', 'wait-timed-out', 2],
  ['wait', "SET 'a' = 'b'", 'bad-directive', 2],
  ['take all', 'SELECT 1', 'bad-directive', 1],
  ['with a:b:1</version>', 'SELECT 1', 'bad-directive', 1],
])('"%s" above %s fails', async (directive, statement, code, line) => {
  expect(await failure(`-- lakelab: ${directive}\n${statement};`)).toMatchObject({ code, facts: { place: { line } } });
});

test('take ends a stream, and its job', async () => {
  expect(await rows(`${STREAMING}${TICKS}-- lakelab: take 3\nSELECT * FROM ticks;`)).toEqual([['1'], ['2'], ['3']]);
  await expect.poll(() => lab.jobs.filter((job) => job.isRunning)).toEqual([]);
});

test('wait repeats a query until a job has done its work', async () => {
  const { events, jobs } =
    await sql(`${CATALOG}CREATE TABLE t (n BIGINT);\n${STREAMING}${TICKS}INSERT INTO t SELECT * FROM ticks;
${BATCH}-- lakelab: wait\nSELECT COUNT(*) >= 20 FROM t;`);
  expect(events.flatMap((event) => event.rows ?? [])).toEqual([['+I', 'TRUE']]);
  await jobs[0].cancel();
});

test('one statement runs without a jar, and the next has it again', async () => {
  const read = 'EXPLAIN TABLE people';
  const table =
    "CREATE TEMPORARY TABLE people (n INT) WITH ('connector' = 'filesystem', 'path' = 'x', 'format' = 'csv')";
  expect(
    await rows(`${table};\n-- lakelab: without flink-csv\n-- lakelab: expect error 'csv'\n${read};\n${read};`),
  ).toHaveLength(1);
});
