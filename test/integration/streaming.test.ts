import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { isCancellation } from '../../server/common/errors';
import { checkpointsIn } from '../../server/engine/scratch';
import { sharedLab } from '../support/lab';
import { ON_STACK, STACKS } from '../support/matrix';
import { BATCH, CATALOG, STREAMING, TICKS } from '../support/scripts';

const write = (table, n = 'n') => `CREATE TABLE ${table} (n BIGINT PRIMARY KEY NOT ENFORCED) WITH ('bucket' = '1');
  SET 'pipeline.name' = '${table}';
  INSERT INTO ${table} SELECT ${n} FROM ticks;
  RESET 'pipeline.name';`;

describe.each(STACKS)(ON_STACK, (stack) => {
  const { lab, sql, rows, failure, follow, workspace } = sharedLab({ stack });
  const running = () => lab.jobs.filter(({ isRunning }) => isRunning);
  const count = async (table) => Number(await rows(`${BATCH} SELECT COUNT(*) FROM ${table}; ${STREAMING}`));
  beforeEach(() => sql(CATALOG + STREAMING + TICKS, { span: undefined }));
  afterEach(() => Promise.all(running().map((job) => job.cancel())));

  test('an INSERT runs on and commits while other statements read its table', async () => {
    const [job] = (await sql(write('live'))).jobs;
    const reader = follow('SELECT * FROM live');
    await expect.poll(() => reader.changes).toContainEqual(['+I', '1']);
    const first = await count('live');
    await expect.poll(() => count('live'), { interval: 500 }).toBeGreaterThan(first);
    expect(isCancellation(await reader.stop())).toBe(true);
    await expect.poll(running).toEqual([job]);
    await expect.poll(() => readdirSync(checkpointsIn(lab.engines.all[0].jvm.scratch))).toEqual([]);
    await job.cancel();
    expect(job.state).toBe('CANCELED');
  });

  test('an INSERT of values has committed when the next statement starts', async () => {
    await sql('CREATE TABLE few (n INT); INSERT INTO few VALUES (1), (2)');
    expect(await count('few')).toBe(2);
    await sql('BEGIN STATEMENT SET; INSERT INTO few VALUES (3); END');
    expect(await count('few')).toBe(3);
    expect((await failure('UPDATE few SET n = 0')).message).toMatch(/First run: SET .* = 'batch'/);
  });

  test("a procedure's job runs on", async () => {
    const { jobs, rows } = await sql(`CREATE TABLE packed (n INT PRIMARY KEY NOT ENFORCED) WITH ('bucket' = '1');
      CALL sys.compact(\`table\` => 'default.packed')`);
    expect(rows).toEqual([[`JobID=${jobs[0].id}`]]);
    expect(running()).toEqual(jobs);
    // Cancelling it as it starts would trip a fault in Paimon, which costs the cluster its TaskManager.
    await sql(`STOP JOB '${jobs[0].id}' WITH SAVEPOINT`);
  });

  test('an aggregate retracts its last answer', async () => {
    const query = follow('SELECT COUNT(*) FROM ticks');
    await expect.poll(() => query.changes.slice(0, 5).join(' ')).toBe('+I,1 -U,1 +U,2 -U,2 +U,3');
    await query.stop();
  });

  test('a query whose job is stopped ends as stopped, and not as complete', async () => {
    const query = follow('SELECT * FROM ticks');
    await expect.poll(() => query.changes.length).toBeGreaterThan(0);
    await running()[0].cancel();
    expect(isCancellation(await query.ended)).toBe(true);
  });

  test('a write that fails gives its error at its line, and does not restart', async () => {
    const [job] = (await sql(write('failing', '100 / (40 - n)'))).jobs;
    await expect.poll(() => job.state).toBe('FAILED');
    expect(job.error).toMatchObject({ code: 'job-failed', facts: { place: { line: 3 } } });
    expect(job.error.message).toMatch(/by zero/);
  });

  test('a query that fails gives its error', async () => {
    expect((await failure('SELECT 100 / (5 - n) FROM ticks')).message).toMatch(/by zero/);
  });

  test('SHOW JOBS lists a job, and STOP JOB stops it by its id', async () => {
    const [job] = (await sql(write('listed'))).jobs;
    expect(await rows('SHOW JOBS')).toContainEqual([job.id, 'listed', 'RUNNING', expect.any(String)]);
    await sql(`STOP JOB '${job.id}'`);
    expect(await rows('SHOW JOBS')).toContainEqual([job.id, 'listed', 'CANCELED', expect.any(String)]);
  });

  test('STOP JOB WITH SAVEPOINT works straight after the INSERT, and a job resumes from it', async () => {
    const {
      jobs,
      rows: [[savepoint]],
    } = await sql(`${write('saved')} STOP JOB 'saved' WITH SAVEPOINT`);
    expect(jobs[0].state).toBe('FINISHED');
    expect(existsSync(path.join(workspace, '.lakelab', 'savepoints', path.basename(savepoint), '_metadata'))).toBe(
      true,
    );
    const before = await count('saved');
    await sql(`SET 'execution.state-recovery.path' = '${savepoint}';
      INSERT INTO saved SELECT n FROM ticks; RESET 'execution.state-recovery.path'`);
    await expect.poll(() => count('saved'), { interval: 500 }).toBeGreaterThan(before);
  });

  test('stopping a batch write cancels its job, and the session goes on', async () => {
    const insert = follow(`${BATCH} CREATE TABLE slow (n BIGINT);
      INSERT INTO slow SELECT n FROM ticks /*+ OPTIONS('number-of-rows' = '200000') */`);
    await expect.poll(running).toHaveLength(1);
    expect(isCancellation(await insert.stop())).toBe(true);
    expect(running()).toEqual([]);
    expect(await count('slow')).toBe(0);
  });

  test("a job's web UI answers", async () => {
    const [job] = (await sql(write('watched'))).jobs;
    expect(await (await fetch(job.webUi)).text()).toContain('Apache Flink');
    expect(await (await fetch(new URL(`/jobs/${job.id}`, job.webUi))).json()).toMatchObject({ name: 'watched' });
  });
});
