import { describe, expect, onTestFinished, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { openLab } from '../support/lab';
import { KAFKA, topicTable } from '../support/labs';
import { STREAMING } from '../support/scripts';
import { Ledger } from './support/ledger';
import { mountSmallDisk } from './support/smallDisk';
import { PAIMON_TABLE } from './support/targets';

const FULL = { code: 'disk-full', message: expect.stringContaining('Free some space') };
const READ_ONLY = { code: 'not-writable', message: expect.stringContaining('cannot be written') };

async function labOnSmallDisk() {
  const disk = await mountSmallDisk();
  const opened = openLab({ workspace: disk.folder });
  onTestFinished(() => opened.lab.dispose());
  const ledger = new Ledger();
  async function write() {
    const { batch, sql } = ledger.nextWrite();
    await opened.sql(sql);
    ledger.acknowledged.add(batch);
  }
  const verify = async () => ledger.verify((await opened.rows('SELECT batch FROM t')).flat());
  return { ...opened, disk, write, verify };
}

describe('a warehouse', () => {
  test('whose disk fills up, at any file of a commit, keeps its rows and takes more later', async () => {
    const { disk, sql, write, verify } = await labOnSmallDisk();
    await sql(PAIMON_TABLE);
    await write();
    // A commit writes about six files, of one block each.
    for (let blocks = 0; blocks < 8; blocks++) {
      disk.fill(blocks * 4096);
      const writeUntilFull = async () => {
        for (;;) await write();
      };
      await expect(writeUntilFull()).rejects.toMatchObject(FULL);
      await verify();
      disk.free();
      await write();
      await verify();
    }
  });

  test('whose disk fills up under a streaming write has each row once after a resume', async () => {
    const { disk, sql, rows, lab } = await labOnSmallDisk();
    const script = `${PAIMON_TABLE}${STREAMING}SET 'execution.checkpointing.interval' = '500 ms';
      CREATE TEMPORARY TABLE numbers (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '10',
        'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '200');
      INSERT INTO t SELECT n, 1 FROM numbers;`;
    const count = () => rows(`${PAIMON_TABLE}SELECT COUNT(*), COUNT(DISTINCT batch) FROM t`, { session: 'reader' });
    const [job] = (await sql(script, { span: undefined })).jobs;
    await expect.poll(count).not.toEqual([['0', '0']]);
    disk.fill();
    await job.ended;
    expect(job.error).toMatchObject(FULL);
    disk.free();
    const [resumed] = (await sql(script, lab.resumptionOf(job))).jobs;
    await resumed.ended;
    expect(await count()).toEqual([['200', '200']]);
  });

  test('that is read-only can be queried, and says why it cannot be written', async () => {
    const { disk, sql, write, verify, lab } = await labOnSmallDisk();
    await sql(PAIMON_TABLE);
    await write();
    await lab.engines.stop();
    await disk.protect(true);
    await verify();
    await expect(write()).rejects.toMatchObject(READ_ONLY);
    await expect(sql('CREATE TABLE u (n INT)')).rejects.toMatchObject(READ_ONLY);
    await disk.protect(false);
    await write();
    await verify();
  });
});

describe.each([
  ['full', FULL, (disk) => disk.fill(), (disk) => disk.free()],
  ['read-only', READ_ONLY, (disk) => disk.protect(true), (disk) => disk.protect(false)],
])('a disk that is %s is named, and works once it is mended', (_, named, spoil, mend) => {
  const script = `${PAIMON_TABLE}INSERT INTO t VALUES (1, 1); SELECT DISTINCT batch FROM t;`;

  test.each([
    ['the workspace', (folder) => ({ cwd: folder })],
    ['the cache', (folder) => ({ env: { LAKELAB_CACHE: folder } })],
    ['temporary files', (folder) => ({ env: { TMPDIR: folder, TMP: folder, TEMP: folder } })],
  ])('under %s', async (_, placed) => {
    const [disk, scripts] = [await mountSmallDisk(), newFolder({ 'a.sql': script })];
    const { cwd = scripts, env } = placed(disk.folder);
    const attempt = () => run(cwd, [`${scripts}/a.sql`], { env });
    await spoil(disk);
    expect((await attempt()).error).toMatchObject(named);
    await mend(disk);
    expect(await attempt()).toMatchObject({ error: undefined, rows: [['1']] });
  });

  test('under a service', async () => {
    const { disk, sql, rows, lab } = await labOnSmallDisk();
    const setUp = KAFKA + topicTable('topic', ", 'scan.bounded.mode' = 'latest-offset'");
    await sql(`${setUp}INSERT INTO topic VALUES (1)`);
    await lab.services.stop();
    await spoil(disk);
    // A start frees a few blocks, which one message would fit in.
    const many = `CREATE TEMPORARY TABLE many (n INT) WITH (
      'connector' = 'datagen', 'number-of-rows' = '100000', 'rows-per-second' = '100000');`;
    await expect(sql(`${setUp}${many} INSERT INTO topic SELECT 2 FROM many`)).rejects.toMatchObject(named);
    await mend(disk);
    expect(await rows(`${setUp}SELECT n FROM topic WHERE n <> 2`)).toEqual([['1']]);
  });
});
