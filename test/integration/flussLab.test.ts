import { describe, expect, test } from 'vitest';
import { debugIn } from '../support/debugClient';
import { writeFiles } from '../support/folders';
import { sharedLab } from '../support/lab';
import { playLesson, rowsByFile, servingIn } from '../support/labs';
import { isLoopback, listenersOf } from '../support/listeners';
import { IS_FULL_RUN, sampleOf } from '../support/matrix';

const opened = sharedLab();
const { lab, workspace, rows, failure } = opened;
const FLUSS = `-- lakelab: service fluss tiering
CREATE CATALOG fluss_catalog WITH ('type' = 'fluss', 'bootstrap.servers' = '\${fluss}');
USE CATALOG fluss_catalog;\n`;

test(
  'the lesson gives its rows from Fluss, from the lake and from both',
  { repeats: IS_FULL_RUN ? 1 : 0 },
  async () => {
    const [, tiered, snapshots, lake, union, , files, paimon] = (await playLesson(opened, 'fluss-tiering')).flink;
    expect(tiered.map((row) => row.split(',', 4).join())).toEqual([
      '1234,1234,1,1',
      '12345,12345,2,2',
      '123456,123456,3,3',
    ]);
    expect(snapshots.at(-1)).toMatch(/,__fluss_lake_tiering,APPEND,3$/);
    expect(lake).toEqual(['1234,1,1', '12345,2,2', '123456,3,3']);
    expect(union).toEqual(['7,4,4', '1234,9,9', '12345,2,2', '123456,3,3']);
    expect(files).toEqual(['2,5']);
    expect(paimon).toEqual(['7,4', '1234,9', '12345,2', '123456,3']);
    expect((await rowsByFile(workspace, 'fluss/fluss.db/orders')).reduce((sum, rows) => sum + rows)).toBe(5);
  },
);

test('Fluss and its ZooKeeper listen only on loopback', async () => {
  const listeners = await listenersOf(servingIn(lab)[0].pid);
  expect(listeners.length).toBeGreaterThan(1);
  expect(listeners.filter((each) => !isLoopback(each))).toEqual([]);
});

test('after a hard kill, Fluss has every row, and tiering goes on', async () => {
  const [{ pid, exited }] = servingIn(lab);
  process.kill(pid, 'SIGKILL');
  await exited;
  const script = `${FLUSS}INSERT INTO orders VALUES (8, 8, 1, 1);
    -- lakelab: wait 200 s
    SELECT COUNT(*) = 5 FROM orders$lake;
    SELECT COUNT(*), SUM(num_orders) FROM orders;`;
  expect(await rows(script, { span: undefined })).toEqual([['5', '19']]);
});

describe.each(sampleOf(['FileStoreCommitImpl#commit']))('a breakpoint in %s', (method) => {
  test('stops a round of tiering', async () => {
    await lab.engines.stop();
    const script = `${FLUSS}INSERT INTO orders VALUES (9, 9, 1, 1);\n-- lakelab: wait\nSELECT COUNT(*) = 6 FROM orders$lake;`;
    writeFiles(workspace, { 'round.sql': script });
    const client = await debugIn(lab).start({ program: 'round.sql', cwd: workspace }, { methods: [method] });
    expect((await client.stop(20)).frames.map(({ name }) => name).join()).toContain('PaimonLakeCommitter');
    await client.breakAtMethods([]);
    expect(await client.finish()).toBe(0);
  });
});

test('tiering into Paimon 2.0 is refused', async () => {
  const error = await failure(FLUSS, { span: undefined, stack: { paimon: '2.0.0' } });
  expect(error).toMatchObject({ code: 'fluss-loses-data', facts: { place: { line: 2 } } });
});
