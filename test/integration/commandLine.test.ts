import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { lakelab, pressCtrlC, run, startRun } from '../support/cli';
import { newFolder } from '../support/folders';
import { isAlive, jvmsStartedIn, TELL_PID } from '../support/processes';
import { ARTICLE, STREAMING, TICKS } from '../support/scripts';

const PRINTED = `${STREAMING}${TICKS}CREATE TABLE printed (n BIGINT) WITH ('connector' = 'print');\n`;
const withScript = (text) => newFolder({ 'a.sql': text });

test('--json gives the events of the contract; a second run exits with 1; --reset starts over', async () => {
  const folder = withScript(ARTICLE);
  const first = await run(folder, ['a.sql']);
  const done = { type: 'done', elapsedMs: expect.any(Number) };
  expect(first.exitCode).toBe(0);
  expect(first.events.slice(-6)).toEqual([
    { type: 'statement', line: 4, sql: "INSERT INTO t VALUES (1, 'a')", engine: 'flink' },
    done,
    { type: 'statement', line: 5, sql: 'SELECT * FROM t', engine: 'flink' },
    {
      type: 'columns',
      columns: [
        { name: 'id', type: 'BIGINT NOT NULL' },
        { name: 'v', type: 'STRING' },
      ],
    },
    { type: 'row', kind: '+I', values: ['1', 'a'] },
    done,
  ]);

  const second = await run(folder, ['a.sql']);
  expect(second.exitCode).toBe(1);
  expect(second.events.at(-1)).toMatchObject({ type: 'error', code: 'already-exists', line: 3 });
  expect(second.error.message).toContain('--reset');

  const forPeople = await lakelab(folder, ['run', '--reset', '--verbose', 'a.sql']);
  expect(forPeople.exitCode).toBe(0);
  expect(forPeople.stdout).toContain('| id | v |\n+----+---+\n|  1 | a |\n+----+---+\n1 row');
  expect(forPeople.stderr).toMatch(/Successfully commit snapshot 1\b/);
});

test.each([
  [['absent.sql'], 2, 'file-not-found'],
  [['notes.txt'], 2, 'unknown-file-type'],
  [['a.sql', '--paimon', 'newest'], 2, 'bad-version'],
  [['a.sql', '--java-home', '.'], 2, 'missing-jdk'],
  [['a.sql', '--jvm-option=-Xnonsense'], 2, 'jvm-failed'],
  [['a.sql', 'gbk.sql'], 2, 'bad-usage'],
  [['gbk.sql'], 1, 'wrong-encoding'],
  [['header.sql'], 1, 'bad-directive'],
  [['empty.sql'], 0, undefined],
])('run %j exits with %i: %s', async (args, exitCode, code) => {
  const folder = newFolder({
    'a.sql': 'SELECT 1',
    'notes.txt': 'SELECT 1',
    'gbk.sql': Buffer.from("SELECT '\xba\xfe\xb2\xd6'", 'latin1'),
    'header.sql': '-- lakelab: stak\nSELECT 1',
    'empty.sql': '-- SELECT 1;',
  });
  const result = await run(folder, args);
  expect([result.exitCode, result.error?.code]).toEqual([exitCode, code]);
});

test('an unknown option exits with 2', async () => {
  expect(await lakelab(newFolder(), ['run', '--nonsense', 'a.sql'])).toMatchObject({ exitCode: 2, stdout: '' });
});

test('--reset deletes nothing when the run has another warehouse', async () => {
  const files = ['lake/mine', '.lakelab/warehouse/ours'];
  const folder = newFolder({ 'a.sql': ARTICLE, [files[0]]: '', [files[1]]: '' });
  expect((await run(folder, ['a.sql', '--reset', '--warehouse', 'lake'])).exitCode).toBe(2);
  expect(files.filter((file) => existsSync(path.join(folder, file)))).toEqual(files);
});

test('it waits for a running job', async () => {
  const folder = withScript(`${PRINTED.replace('200000', '40')} INSERT INTO printed SELECT n FROM ticks`);
  const { exitCode, events, output } = await run(folder, ['a.sql']);
  expect(exitCode).toBe(0);
  expect(output).toContain('+I[40]');
  expect(events.flatMap(({ state }) => state ?? [])).toEqual(['RUNNING', 'FINISHED']);
});

test('a job that fails later ends the run with 1, at its line', async () => {
  const folder = withScript(`${PRINTED}INSERT INTO printed SELECT 100 / (20 - n) FROM ticks;\nTABLE ticks`);
  const { exitCode, error } = await run(folder, ['a.sql']);
  expect(exitCode).toBe(1);
  expect(error).toMatchObject({ code: 'job-failed', line: 5, message: expect.stringContaining('by zero') });
});

test('Ctrl+C cancels the jobs and leaves no JVM', async () => {
  const folder = withScript(`${PRINTED} INSERT INTO printed SELECT n FROM ticks; TABLE ticks`);
  const running = startRun(folder, ['a.sql', TELL_PID]);
  await expect.poll(() => running.events.map(({ type }) => type)).toContain('row');
  const jvms = jvmsStartedIn(folder);
  await pressCtrlC(running.process, jvms);
  const { exitCode, events, error } = await running.finished;
  expect([exitCode, error]).toEqual([130, undefined]);
  expect(events.flatMap(({ state }) => state ?? [])).toEqual(['RUNNING', 'CANCELED']);
  expect(jvms.map(isAlive)).toEqual([false]);
});

test('a reader that closes, as head does, ends an endless query quietly', async () => {
  const folder = withScript(`${STREAMING}${TICKS} TABLE ticks`);
  const command = lakelab(folder, ['run', 'a.sql', TELL_PID]);
  for (let read = ''; !read.includes('+I');) read += await once(command.stdout, 'data');
  command.stdout.destroy();
  const { exitCode, stderr } = await command;
  expect(exitCode).toBe(0);
  expect(stderr).not.toMatch(/error|EPIPE/i);
  expect(jvmsStartedIn(folder).map(isAlive)).toEqual([false]);
});
