import { describe, expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { HealthGauge } from '../../server/engine/jobHealth';
import { topicsOf } from '../../server/services/topics';
import { run, startRun } from '../support/cli';
import { newFolder, writeFiles } from '../support/folders';
import { openLab, sharedLab } from '../support/lab';
import { KAFKA, servingIn, topicTable } from '../support/labs';
import { fullRunTest } from '../support/matrix';
import { isAlive } from '../support/processes';
import { BATCH, CATALOG, ICEBERG, STREAMING } from '../support/scripts';

const numbers = (from, to, perSecond) => `CREATE TEMPORARY TABLE n${from} (n BIGINT) WITH ('connector' = 'datagen',
  'rows-per-second' = '${perSecond}', 'fields.n.kind' = 'sequence', 'fields.n.start' = '${from}', 'fields.n.end' = '${to}');\n`;
const waitFor = (condition, table) => `-- lakelab: wait\nSELECT ${condition} FROM ${table};\n`;
const tally = (table) => `SELECT COUNT(*), COUNT(DISTINCT n) FROM ${table};`;

describe('from Kafka into Iceberg', () => {
  const { lab, workspace, sql, rows } = sharedLab();
  const setUp = KAFKA + ICEBERG + topicTable('topic') + topicTable('so_far', ", 'scan.bounded.mode' = 'latest-offset'");
  const script = `${setUp}CREATE TABLE lake.db.t (n BIGINT);
    INSERT INTO topic VALUES (0);
    ${STREAMING}SET 'execution.checkpointing.interval' = '1 s';
    INSERT INTO lake.db.t SELECT n FROM topic;`;
  const beside = (text) => sql(setUp + text, { session: 'beside', span: undefined });
  let copy, generator;

  test('a running job tells its rate, back pressure and checkpoints', async () => {
    [copy] = (await sql(script, { span: undefined })).jobs;
    [generator] = (await beside(`${STREAMING}${numbers(1, 100_000, 200)}INSERT INTO topic SELECT n FROM n1;`)).jobs;
    const gauge = new HealthGauge(copy);
    await expect
      .poll(() => gauge.read(), { interval: 1000 })
      .toMatchObject({
        recordsPerSecond: expect.toSatisfy((rate) => rate > 0),
        backPressure: expect.toSatisfy((share) => share >= 0 && share <= 1),
        checkpoints: {
          failed: 0,
          completed: expect.toSatisfy((count) => count > 2),
          last: { bytes: expect.any(Number) },
        },
      });
    expect(await topicsOf(lab.services.all[0])).toEqual(['numbers']);
  });

  test('another Lakelab in the folder shares the broker, and cannot reset it', async () => {
    const other = openLab({ workspace }).lab;
    const kafka = other.services.get('kafka', lab.services.all[0].home);
    expect((await kafka.start(silentTask())).pid).toBe(servingIn(lab)[0].pid);
    await expect(kafka.reset()).rejects.toMatchObject({ code: 'service-in-use' });
    await other.dispose();
    expect([isAlive(servingIn(lab)[0].pid), copy.state]).toEqual([true, 'RUNNING']);
  });

  test('killing the broker mid-stream fails its jobs with a clear message', async () => {
    process.kill(servingIn(lab)[0].pid, 'SIGKILL');
    await Promise.all([copy.ended, generator.ended]);
    expect(copy.error).toMatchObject({
      code: 'service-died',
      message: expect.stringMatching(/^Kafka has ended unexpectedly .* Resume/),
    });
  });

  test('resuming loses and doubles no row', async () => {
    await rows(ICEBERG + BATCH);
    const { text, ...request } = lab.resumptionOf(copy);
    const [resumed] = (await sql(text, request)).jobs;
    expect(lab.resumptionOf(copy)).toBeUndefined();
    const [[count, distinct]] = (await beside(`INSERT INTO topic VALUES (-1);${tally('so_far')}`)).rows;
    expect(Number(count)).toBeGreaterThan(200);
    expect((await beside(waitFor('MIN(n) = -1', 'lake.db.t') + tally('lake.db.t'))).rows).toEqual([[count, distinct]]);
    await resumed.cancel();
  });
});

describe('into Paimon', () => {
  const script = `${CATALOG}DROP TABLE IF EXISTS t;
    CREATE TABLE t (n BIGINT);
    INSERT INTO t VALUES (0);
    ${STREAMING}SET 'execution.checkpointing.interval' = '300 ms';
    SET 'pipeline.name' = 'copy';
    ${numbers(1, 600, 100)}INSERT INTO t SELECT n FROM n1;
    ${BATCH}${waitFor('COUNT(*) > 1', 't')}`;

  test('run --resume goes on after a hard kill, and changes nothing else', async () => {
    const folder = newFolder({ 'job.sql': script });
    expect((await run(folder, ['job.sql', '--resume'])).error).toMatchObject({ code: 'nothing-to-resume' });
    const first = startRun(folder, ['job.sql']);
    await expect.poll(() => first.events.some(({ type }) => type === 'row')).toBe(true);
    first.process.kill('SIGKILL');
    await first.finished;

    writeFiles(folder, { 'job.sql': `\ufeff${script.replaceAll('\n', '\r\n')}`, 'count.sql': CATALOG + tally('t') });
    expect(await run(folder, ['job.sql', '--resume'])).toMatchObject({ error: undefined, exitCode: 0 });
    expect((await run(folder, ['count.sql'])).rows).toEqual([['601', '601']]);
  });

  const { lab, sql, rows, failure } = sharedLab();
  fullRunTest(
    'a job that was stopped with a savepoint goes on from there, and one that has finished does not',
    async () => {
      const [stopped] = (await sql(`${script}STOP JOB 'copy' WITH SAVEPOINT;`, { span: undefined })).jobs;
      const { text, ...request } = lab.resumptionOf(stopped);
      const [resumed] = (await sql(text, request)).jobs;
      await resumed.ended;
      expect(await rows(tally('t'))).toEqual([['601', '601']]);
      expect((await failure(text, request)).message).toContain('Its job has finished.');
    },
  );
});
