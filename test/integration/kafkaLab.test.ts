import { describe, expect, test, vi } from 'vitest';
import { readLesson } from '../../server/labs/lessons';
import { debugIn } from '../support/debugClient';
import { writeFiles } from '../support/folders';
import { sharedLab } from '../support/lab';
import { playLesson, rowsByFile, servingIn } from '../support/labs';
import { isLoopback, listenersOf } from '../support/listeners';
import { IS_FULL_RUN, sampleOf } from '../support/matrix';
import { isAlive } from '../support/processes';

const SIX_CLICKS = [
  'ann,i1,(10.0.0.1, Firefox)',
  'bob,i2,(10.0.0.2, Safari)',
  'ann,i3,(10.0.0.1, Firefox)',
  'cai,i1,(10.0.0.3, Chrome)',
  'ann,i4,(10.0.0.1, Firefox)',
  'bob,i2,(10.0.0.2, Safari)',
];
const lastCell = (row) => row.split(',').at(-1);

/** Both engines must give these for the second half of the lesson. */
function checkQueries([categories, snapshots, past, files, compacted, partitions]) {
  expect(categories).toEqual(['books,3', 'games,2', 'generated,300', 'music,1']);
  expect(snapshots.reduce((sum, row) => sum + Number(lastCell(row)), 0)).toBe(306);
  expect(past).toEqual(SIX_CLICKS);
  expect(files).toEqual([`${snapshots.filter(lastCell).length},306`]);
  expect(compacted).toEqual(['1,306']);
  expect(partitions[0]).toBe('(2024-01-01),6');
}

const opened = sharedLab();
const { lab, workspace, rows, failure } = opened;

describe('with Trino', () => {
  test('the lesson gives its rows in Flink and in Trino', { repeats: IS_FULL_RUN ? 1 : 0 }, async () => {
    const { flink, trino } = await playLesson(opened, 'kafka-iceberg-trino');
    const [messages, , , early, , , summary] = flink;
    expect(
      messages
        .map((row) => JSON.parse(row.replace(/^\d+,/, '')).user_id)
        .sort()
        .join(),
    ).toBe('ann,ann,ann,bob,bob,cai');
    expect(early).toEqual(['0']);
    expect(summary.map((row) => row.split(',').slice(2).join())).toEqual(['ann,3', 'bob,2', 'cai,1']);
    checkQueries(trino);
    expect(await rowsByFile(workspace, 'iceberg/default/user_clicks')).toEqual([306]);
    expect(await rowsByFile(workspace, 'iceberg/default/user_clicks_by_day')).toContain(6);
  });

  test('Kafka and Trino listen only on loopback', async () => {
    const listeners = await Promise.all(servingIn(lab).map(({ pid }) => listenersOf(pid)));
    expect(
      listeners.map((each) => each.length > 0 && each.every(isLoopback)),
      String(listeners),
    ).toEqual([true, true]);
  });

  test("Trino's values keep every digit, and read as Flink's do", async () => {
    const values = `9223372036854775807, DECIMAL '1.10', '湖''仓', NULL, TRUE, X'00ff', TIMESTAMP '2024-01-01 10:00:00.123456',
      ARRAY[1, NULL], MAP(ARRAY['a'], ARRAY[ROW(1, X'01')])`;
    expect(await rows(`-- lakelab: on trino\nSELECT ${values}`)).toEqual([
      [
        '9223372036854775807',
        '1.10',
        "湖'仓",
        null,
        'TRUE',
        "x'00ff'",
        '2024-01-01 10:00:00.123456',
        '[1, NULL]',
        "{a=(1, x'01')}",
      ],
    ]);
  });

  test('a long result comes whole, and USE lasts', async () => {
    await rows('-- lakelab: on trino\nUSE system.runtime');
    const many = 'SELECT a, b FROM nodes, UNNEST(sequence(1, 500)) x(a), UNNEST(sequence(1, 200)) y(b)';
    expect(await rows(`-- lakelab: on trino\n${many}`)).toHaveLength(100_000);
  });

  test("Trino's error is at its place in the file", async () => {
    expect(await failure('-- lakelab: on trino\nSELECT 1,\n  nothing')).toMatchObject({
      message: "Trino: Column 'nothing' cannot be resolved",
      facts: { place: { line: 3, column: 3 } },
    });
  });
});

test('where Trino cannot run, the lesson says why and gives the same rows in Flink', async () => {
  const trino = lab.services.all.find(({ name }) => name === 'trino');
  await trino.stop();
  vi.spyOn(trino.description, 'jdks', 'get').mockReturnValue({ oldest: 99, newest: 99 });
  const { flink, notices } = await playLesson(opened, 'kafka-iceberg-trino');
  expect(notices).toEqual([expect.stringMatching(/^Trino needs a JDK 99.* Flink runs its own forms/)]);
  checkQueries(flink.slice(7));
});

describe.each(sampleOf(['SnapshotProducer#commit']))('a breakpoint in %s', (method) => {
  test("stops the lesson's streaming write in Iceberg's source", async () => {
    const { text } = await readLesson('kafka-iceberg-trino', 'en');
    const line = text.split('\n').indexOf('INSERT INTO iceberg.`default`.user_clicks') + 1;
    writeFiles(workspace, { 'lesson.sql': text });
    const client = await debugIn(lab).start({ program: 'lesson.sql', line, cwd: workspace }, { methods: [method] });
    expect((await client.stop()).frame.source.path).toMatch(/SnapshotProducer\.java$/);
    await client.send('disconnect');
  });
});

test('no process outlives the lab', async () => {
  const pids = servingIn(lab).map(({ pid }) => pid);
  await lab.dispose();
  expect(pids.map(isAlive)).toEqual([false]);
});
