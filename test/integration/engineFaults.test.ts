import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startRun } from '../support/cli';
import { newFolder } from '../support/folders';
import { openLab, sharedLab } from '../support/lab';
import { isAlive, jvmsStartedIn, TELL_PID } from '../support/processes';
import { ARTICLE, BATCH, STREAMING, TICKS } from '../support/scripts';
import { writeUdfJar } from '../support/udfs';

const DISCARD = `${STREAMING}${TICKS} CREATE TEMPORARY TABLE hole (n BIGINT) WITH ('connector' = 'blackhole');
  INSERT INTO hole SELECT n FROM ticks;`;

const { lab, sql, rows, failure, follow, workspace, runtime } = sharedLab({ jvmOptions: ['-Xmx600m'] });

test('a killed engine fails what it ran, and the next run has a new one with the same session', async () => {
  const { jobs } = await sql(ARTICLE + DISCARD);
  const query = follow('TABLE ticks');
  await expect.poll(() => query.changes.length).toBeGreaterThan(0);
  const [{ jvm }] = lab.engines.all;
  process.kill(jvm.pid, 'SIGKILL');
  expect(await query.ended).toMatchObject({ code: 'engine-died', message: expect.stringContaining('next run') });
  expect(jobs[0]).toMatchObject({ state: 'FAILED', error: { code: 'engine-died' } });
  await expect.poll(() => existsSync(jvm.scratch)).toBe(false);

  expect(await rows('SET')).toContainEqual(['execution.runtime-mode', 'streaming']);
  expect(await rows('SHOW TABLES')).toEqual([['hole'], ['t'], ['ticks']]);
  expect(await rows(`${BATCH} SELECT COUNT(*) FROM t$snapshots`)).toEqual([['1']]);
  expect(lab.jobs.filter(({ isRunning }) => isRunning)).toEqual([]);
});

test('running out of memory says how to get more, and the next run has its functions back', async () => {
  await writeUdfJar(path.join(workspace, 'hog.jar'), await runtime(), {
    Hog: 'Integer eval(Integer megabytes) { return new byte[megabytes][1 << 20].length; }',
  });
  const file = { session: 'memory' };
  const error = await failure("ADD JAR 'hog.jar'; CREATE FUNCTION hog AS 'Hog';\nSELECT hog(1000)", file);
  expect(error).toMatchObject({ code: 'out-of-memory', facts: { place: { line: 2 } } });
  expect(error.message).toContain('-Xmx');
  expect(await rows('SELECT hog(1)', file)).toEqual([['1']]);
});

test('a cluster that loses its TaskManager gets a new one', async () => {
  await writeUdfJar(path.join(workspace, 'fatal.jar'), await runtime(), {
    Fatal: `String eval() throws Exception {
      lakelab.cluster.SharedCluster.get().terminateTaskManager(0).get(); return "ended"; }`,
  });
  // The planner calls it, before there is a job.
  const script = "ADD JAR 'fatal.jar'; CREATE FUNCTION fatal AS 'Fatal'; SELECT fatal()";
  expect(await rows(script, { session: 'fatal', signal: AbortSignal.timeout(60_000) })).toEqual([['ended']]);
});

test('an engine stops when it is idle, and not while a job runs', async () => {
  const brief = openLab({ idleMs: 1 });
  onTestFinished(() => brief.lab.dispose());
  const { jobs } = await brief.sql(DISCARD.replace('blackhole', 'print'));
  const [{ jvm }] = brief.lab.engines.all;
  await expect.poll(() => brief.seen.output).toContain('+I[10]');
  await jobs[0].cancel();
  await expect.poll(() => isAlive(jvm.pid)).toBe(false);
  expect(brief.lab.engines.all).toEqual([]);
});

test('a run cuts the warm-up short, and sees nothing of it', async () => {
  const warmed = openLab();
  onTestFinished(() => warmed.lab.dispose());
  const engine = await warmed.lab.engines.get(
    await warmed.runtime(),
    warmed.workspace,
    'run',
    (it) => void it.warmUp(),
  );
  await expect.poll(() => engine.jvm.jobs.size).toBeGreaterThan(0);
  expect(await warmed.rows('SHOW CATALOGS')).toEqual([['default_catalog']]);
  expect(await warmed.rows('SHOW JOBS')).toEqual([]);
  expect(warmed.lab.engines.all).toEqual([engine]);
});

test('killing the command line leaves no JVM', async () => {
  const folder = newFolder({ 'a.sql': DISCARD });
  const running = startRun(folder, ['a.sql', TELL_PID]);
  await expect.poll(() => running.events.map(({ type }) => type)).toContain('job');
  const jvms = jvmsStartedIn(folder);
  expect(jvms.map(isAlive)).toEqual([true]);
  running.process.kill('SIGKILL');
  await running.finished;
  await expect.poll(() => jvms.map(isAlive)).toEqual([false]);
});
