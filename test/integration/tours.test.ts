import { describe, expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { Debugger } from '../../server/debug/debugger';
import { underDebugger } from '../../server/debug/launch';
import { readTour } from '../../server/tours/tour';
import { Walk } from '../../server/tours/walk';
import { lakelab } from '../support/cli';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { ON_STACK, sampleOf, STACKS } from '../support/matrix';

const LONG_MAX = '9223372036854775807';
const LONGEST_VALUE = 320;
const UNREADABLE = /^<|not in reach|collected as garbage|@[0-9a-f]{5}|^[A-Z][a-z]+[A-Z][\w$]*$/;
const CHINESE = /\p{Script=Han}/u;

const has = (text) => expect.stringContaining(text);
const version = (status, sequence) => has(`status="${status}"), sequenceNumber=${sequence},`);

/** What the text of each tour claims. It gets the values of the stops, by their numbers, and the rows of the queries. */
const CLAIMS = {
  write({ at }) {
    expect(at).toMatchObject({
      1: { 'element.getValue()': '+I (id=1, status="paid")' },
      2: { record: has('partition=(), bucket=0, primaryKey=(id=1)') },
      3: { 'restoreFiles[0].maxSequenceNumber()': '0' },
      4: { kv: has('sequenceNumber=-1, level=-1'), sequenceNumber: '1' },
      5: { 'writeBuffer.size()': '3' },
      6: { latestKv: version('paid', 1), kv: version('shipped', 3) },
      7: { fileMeta: has('level=0, rowCount=2, minKey=(id=1), maxKey=(id=2)') },
      8: { 'newFilesIncrement.newFiles()': `[${at[7].fileMeta}]`, 'compactIncrement.isEmpty()': 'true' },
    });
  },

  commit({ at }) {
    expect(at).toMatchObject({
      1: { checkpointId: LONG_MAX, waitCompaction: 'true' },
      2: { 'committables.size()': '1', 'committables[0].fileCommittables()[0]': has('newFiles=(1)') },
      3: { deltaFiles: expect.stringMatching(/^\[ManifestEntry {kind=ADD/), latestSnapshot: has('{id=1,') },
      4: { mergeAfterManifests: expect.stringMatching(/^\[ManifestFileMeta {numAddedFiles=1,/) },
      5: { newSnapshot: has(`{id=2, commitKind=APPEND, commitIdentifier=${LONG_MAX}, totalRecordCount=3,`) },
      6: { 'newSnapshotPath.getName()': '"snapshot-2"', 'fileIO.exists(newSnapshotPath)': 'false' },
      7: { 'tmp.getName()': expect.stringMatching(/^"\.snapshot-2.*\.tmp"$/), 'path.getName()': '"snapshot-2"' },
      8: { snapshotId: '2', 'snapshotExists(snapshotId)': 'true' },
    });
  },

  read({ at, rows }) {
    expect(at).toMatchObject({
      2: { 'snapshot.id()': '2', manifests: expect.stringMatching(/^\(2\).*numAddedFiles=2.*numAddedFiles=1/) },
      3: { 'plan.files().size()': '2', 'plan.files()[0]': has('partition=(region="east")') },
      4: { 'files.size()': '2', 'sections.size()': '1' },
      5: { 'split.dataFiles().size()': '2', 'split.rawConvertible()': 'false' },
      6: { keepDelete: 'false' },
      7: { latestKv: version('new', 0), kv: version('paid', 1) },
      8: { partition: '(region="west")' },
    });
    expect(rows).toEqual(['+I east 1 paid', '+I west 2 new']);
  },

  compaction({ at }) {
    expect(at).toMatchObject({
      1: { 'runs.size()': '2', numRunCompactionTrigger: '2' },
      2: { 'unit.outputLevel()': '2', dropDelete: 'true' },
      3: { 'partitioned.size()': '1', 'section.size()': '2' },
      4: { latestKv: version('new', 0), kv: version('paid', 1) },
      5: { 'before.size()': '2', 'writer.result()': has('[DataFileMeta {level=2, rowCount=3,') },
      6: { 'newFiles.size()': '1', 'result.before().size()': '2', 'result.after().size()': '1' },
      7: {
        newSnapshot: expect.stringMatching(/{id=3, commitKind=COMPACT,.* deltaRecordCount=-1,/),
        'deltaFiles[0].kind()': 'DELETE',
        'deltaFiles[1].kind()': 'DELETE',
        'deltaFiles[2]': has('kind=ADD'),
      },
      8: { file: has('level=0'), outputLevel: '5' },
    });
    expect(Number(at[1]['runs[1].run().totalSize()'])).toBeLessThan(Number(at[1]['runs[0].run().totalSize()']));
  },

  expiry({ at, rows }) {
    expect(at).toMatchObject({
      1: { doExpire: 'true' },
      2: { earliest: '1', latestSnapshotId: '3', retainMin: '1', retainMax: '2', min: '2', maxExclusive: '3' },
      3: { earliestId: '1', endExclusiveId: '2' },
      5: { 'snapshot.id()': '1', skippingSet: expect.stringMatching(/^\(4\)/) },
      6: { snapshotId: '1' },
      7: { earliest: '2', 'snapshotManager.snapshotExists(1)': 'false' },
    });
    // The list has another name in 1.3.
    expect(Object.values(at[4])).toEqual(['1', has('.parquet')]);
    expect(at[5].skippingSet.match(/manifest-list/g)).toHaveLength(2);
    expect(at[5].skippingSet).not.toContain(at[5]['snapshot.deltaManifestList()']);
    expect(rows).toEqual(['+I 2 OVERWRITE', '+I 3 APPEND']);
  },

  'checkpoint-commit'({ at, rows }) {
    // Which checkpoint is the first to follow the row is up to Flink's timer.
    const { checkpointId } = at[2];
    expect(checkpointId).toMatch(/^\d{1,3}$/);
    expect(at).toMatchObject({
      3: { 'committablesPerCheckpoint.firstKey()': checkpointId, 'committablesPerCheckpoint.size()': '1' },
      4: { checkpointId },
      5: { 'newSnapshot.id()': '1', identifier: checkpointId },
      6: { checkpointId: LONG_MAX },
      7: { streamingCheckpointEnabled: 'false', 'committablesPerCheckpoint.firstKey()': LONG_MAX },
      8: { 'committables[0].identifier()': LONG_MAX, latestSnapshot: 'Optional.empty' },
    });
    expect(at[8].commitUser).not.toBe(at[5].commitUser);
    expect(rows).toEqual(expect.arrayContaining([`+I 1 ${checkpointId}`, has(LONG_MAX)]));
  },

  'streaming-read'({ at, rows, visits }) {
    expect(at).toMatchObject({
      1: { checkpoint: 'null' },
      2: { currentSnapshotId: '1', 'scannedResult.splits().size()': '1' },
      3: { nextSnapshotId: '2', 'snapshot.commitKind()': 'APPEND' },
      4: { 'plan.splits().size()': '1', nextSnapshotId: '3', discoveryInterval: '10000' },
      5: { task: '0' },
      6: { 'getClass().getName()': '"org.apache.paimon.flink.source.FileStoreSourceReader"' },
      7: { 'nextSplit.split()': has('snapshotId=2'), 'nextSplit.recordsToSkip()': '0' },
      8: { rowData: '+I (id=1, status="paid")', 'record.getRecordSkipCount()': '1' },
      9: { preRow: has('status="new"'), currentRow: has('status="paid"') },
    });
    expect(visits[5].place.file).toContain('flink-connector-files');
    expect(rows).toEqual(['+I 1 new', '-U 1 new', '+U 1 paid']);
  },

  'sql-to-job'({ at }) {
    expect(at).toMatchObject({
      1: { 'parsed[0].getKind()': 'INSERT', 'parsed[0].getSource().getSelectList().toString()': '"*"' },
      2: { 'validatedSqlNode.getSelectList().toString()': '"`orders`.`id`, `orders`.`amount`"' },
      4: { 'filters[0].toString()': '"greaterThan(amount, 100)"', 'unConsumedFilters.size()': '1' },
      6: { 'written.getTransformation().getName()': '"Writer : big"', streamingCheckpointEnabled: 'false' },
      7: { 'pipeline.getStreamNodes().toString()': expect.stringMatching(/Source: orders.*Writer.*Committer/) },
      9: { taskNameWithSubtask: expect.stringMatching(/Writer : big -> Global Committer.*\(1\/1\)/) },
    });
    expect(Object.values(at[3])[0]).toMatch(/Sink.*Project.*Filter.*\*\(10, 10\).*Scan/);
    expect(Object.values(at[5])[0]).toMatch(/BatchPhysicalCalc.*>\(amount, 100\).*Scan.*>\(amount, 100\)/);
    expect(Object.values(at[8])).toEqual(['"insert-into_paimon.default.big"', 'BATCH']);
  },
};
const NAMES = Object.keys(CLAIMS);

async function walkThrough(tour, { lab, workspace }) {
  const [visits, skipped, rows, task, debug] = [[], [], [], silentTask(), new Debugger()];
  const walk = new Walk(tour, debug)
    .on('visit', (visit) => void (visits.push(visit), debug.resume(visit.thread.id)))
    .on('skipped', ({ title }, why) => skipped.push(`${title}: ${why}`));
  const listener = (event) => void rows.push(...(event.rows ?? []).map((row) => row.join(' ')));
  const source = { language: 'sql', workspace, session: tour.name };
  await underDebugger(debug, { checkouts: [], configured: Promise.resolve(), task, isRestart: false }, (debugging) =>
    walk.run(debugging, (request) => lab.runSql({ ...source, ...request }, listener, task).then(() => 0)),
  );
  return { visits, skipped, rows, at: Object.fromEntries(visits.map(({ number, values }) => [number, values])) };
}

test.each(NAMES)('%s has every text in both languages', async (name) => {
  const textsIn = async (language) => {
    const { title, summary, stops } = await readTour(name, language);
    return [title, summary, ...stops.map(({ text }) => text)];
  };
  for (const text of await textsIn('en')) expect(text).toMatch(/^\P{Script=Han}+$/u);
  for (const text of await textsIn('zh-cn')) expect(text).toMatch(CHINESE);
});

describe.each(STACKS)(ON_STACK, (stack) => {
  const opened = sharedLab({ stack });

  test.each(sampleOf(NAMES, 'write', 'compaction', 'expiry', 'checkpoint-commit'))(
    '%s reaches every stop, with the values that its text claims',
    async (name) => {
      const tour = await readTour(name, 'en');
      const walked = await walkThrough(tour, opened);
      const { visits, skipped } = walked;

      expect(skipped).toEqual([]);
      expect(visits.map(({ stop }) => stop.title)).toEqual(tour.stops.map(({ title }) => title));
      expect(new Set(visits.map(({ className, method }) => `${className}#${method}`)).size).toBeGreaterThanOrEqual(5);
      for (const { stop, place, values } of visits) {
        expect(place?.line, stop.title).toBeGreaterThan(0);
        expect(values, stop.title).not.toEqual({});
        for (const [expression, value] of Object.entries(values)) {
          expect(value, expression).not.toMatch(UNREADABLE);
          expect(value.length, value).toBeLessThan(LONGEST_VALUE);
        }
      }
      CLAIMS[name](walked);
    },
  );
});

describe('lakelab tour', () => {
  test('lists the tours in the order of the course', async () => {
    const { stdout } = await lakelab(newFolder(), ['tour', '--list', '--json']);
    expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(NAMES);
  });

  test('prints a shipped tour with its source, text and values', async () => {
    const { stdout, exitCode } = await lakelab(newFolder(), ['tour', 'write'], { env: { LC_ALL: 'en_US.UTF-8' } });
    expect(exitCode).toBe(0);
    expect(stdout.match(/^\d\/8/gm)).toEqual(['1/8', '2/8', '3/8', '4/8', '5/8', '6/8', '7/8', '8/8']);
    expect(stdout).toMatch(/MergeTreeWriter#write\n[^]*\d+ > .*writeBuffer\.put\([^]*^ {2}sequenceNumber = 1$/m);
    expect(stdout).toContain('Paimon has no server');
  });

  test("reports and skips a file's stops that are missing or never reached, and goes on", async () => {
    const tour = {
      title: 'Mine',
      setup: [
        "CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '${warehouse}');",
        "CREATE TABLE paimon.`default`.t (id INT PRIMARY KEY NOT ENFORCED) WITH ('bucket' = '1');",
      ],
      script: 'INSERT INTO paimon.`default`.t VALUES (1);',
      stops: [
        { title: 'first', method: 'MergeTreeWriter#write', call: 'put', show: ['sequenceNumber'] },
        { title: 'missing', method: 'MergeTreeWriter#writeTwice' },
        { title: 'unreached', method: 'RawFileSplitRead#createReader' },
        { title: 'last', method: 'SnapshotManager#commitLatestHint', show: ['snapshotId'] },
      ],
    };
    const folder = newFolder({ 'mine.tour.json': JSON.stringify(tour) });
    const { stdout, exitCode } = await lakelab(folder, ['tour', 'mine.tour.json', '--json']);
    const events = stdout.split('\n').map((line) => JSON.parse(line));

    expect(exitCode).toBe(0);
    expect(events.filter(({ title }) => title)).toMatchObject([
      { type: 'skipped', title: 'missing', reason: 'This version has no MergeTreeWriter#writeTwice.' },
      { type: 'stop', title: 'first', variables: { sequenceNumber: '0' } },
      { type: 'skipped', title: 'unreached', reason: 'The script has ended without reaching it.' },
      { type: 'stop', title: 'last', variables: { snapshotId: '1' } },
    ]);
  });
});
