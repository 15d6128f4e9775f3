import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { beforeAll, describe, expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { libraryOf } from '../../server/sources/library';
import { openTable } from '../../server/tables/open';
import { queryOf } from '../../server/tables/queries';
import { decodeFile } from '../../server/tables/views/decodeFile';
import { effectsOf } from '../../server/tables/views/effects';
import { lsmTreeOf } from '../../server/tables/views/lsm';
import { lakelab } from '../support/cli';
import { expectDamageNamed } from '../support/damage';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { CATALOG } from '../support/scripts';

const { sql, rows, runtime, workspace } = sharedLab();
const warehouse = path.join(workspace, '.lakelab', 'warehouse');
const original = path.join(warehouse, 'default.db', 't');
const told = [];

beforeAll(async () => {
  await sql(`${CATALOG}CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v STRING) WITH ('changelog-producer' = 'input');
    CREATE TABLE orc (id INT) WITH ('file.format' = 'orc'); INSERT INTO orc VALUES (1); CREATE TABLE unwritten (id INT);`);
  for (const statement of [
    "INSERT INTO t VALUES (1, 'a'), (10, '\u001b[2J')",
    "INSERT INTO t VALUES (1, 'b'), (2, 'b')",
    "CALL sys.compact(`table` => 'default.t')",
    'DELETE FROM t WHERE id = 1',
  ]) {
    const from = Date.now();
    await sql(statement);
    told.push(...effectsOf(statement, [warehouse], [from, Date.now()]).map(({ text }) => text));
  }
  await sql(`CALL sys.create_tag('default.t', 'first', 1); CALL sys.create_branch('default.t', 'side', 'first');
    CALL sys.reset_consumer('default.t', 'reader', 2); ALTER TABLE t RENAME v TO w; INSERT INTO t VALUES (3, 'c');`);
});

async function inspect(target, ...args) {
  const { stdout, exitCode } = await lakelab(workspace, ['inspect', target, '--json', ...args]);
  return { exitCode, ...JSON.parse(stdout) };
}

const filesOf = (folder, pattern = '**') => globSync(pattern, { cwd: folder, absolute: true }).sort();

function copyWith(damage) {
  const folder = path.join(newFolder(), 'default.db', 't');
  cpSync(original, folder, { recursive: true });
  damage?.(folder);
  return folder;
}

test('each write is told in a line', () => {
  expect(told).toEqual([
    't: snapshot 1, APPEND: 1 file added at level 0',
    't: snapshot 2, APPEND: 1 file added at level 0',
    't: snapshot 3, COMPACT: 2 files became 1',
    't: snapshot 4, APPEND: 1 file added at level 0',
  ]);
});

test('JSON has the snapshots, and the files of the one that is asked for', async () => {
  const file = (level, count) => ({
    name: expect.stringMatching(/^data-/),
    partition: '',
    bucket: 0,
    level,
    rows: count,
    bytes: expect.any(Number),
  });
  expect(await inspect(original, '--snapshot', '3')).toMatchObject({
    exitCode: 0,
    format: 'paimon',
    snapshot: '3',
    snapshots: ['APPEND', 'APPEND', 'COMPACT', 'APPEND', 'APPEND'].map((kind, at) => ({ id: `${at + 1}`, kind })),
    refs: [
      { kind: 'tag', name: 'first', snapshot: '1' },
      { kind: 'branch', name: 'side' },
      { kind: 'consumer', snapshot: '2' },
    ],
    files: [file(5, 3)],
    added: [file(5, 3)],
    removed: [file(0, 2), file(0, 2)],
  });
  expect(await inspect(original, '--since', 'first')).toMatchObject({
    added: { length: 3 },
    removed: { length: 1 },
    schemaChanges: ['renamed v to w'],
  });
  expect(await inspect(original, '--branch', 'side')).toMatchObject({ snapshot: '1', files: [file(0, 2)] });
  expect(await inspect(path.join(original, '..', 'unwritten'))).toMatchObject({
    exitCode: 0,
    snapshot: null,
    files: [],
  });
});

test('people get tables, in which data cannot steer the terminal', async () => {
  expect((await lakelab(workspace, ['inspect', original])).stdout).toMatch(
    /tag first[^]*snapshot 5, APPEND[^]*3 … 3[^]*Live: 3 files/,
  );
  expect((await lakelab(workspace, ['inspect', original, '--key', '10'])).stdout).toContain('\\u001b[2J');
});

test('a key has its versions, and one wins', async () => {
  const versionsAt = async (id) =>
    (await inspect(original, '--key', '1', '--snapshot', id)).rows.map((row) => row.slice(0, 5).join(' '));
  expect(await versionsAt('2')).toEqual(['wins 2 +I 1 b', 'superseded 0 +I 1 a']);
  expect(await versionsAt('5')).toEqual(['wins, and deletes the key 4 -D 1 b', 'superseded 2 +I 1 b']);
});

test('the LSM tree has a run for each file of level 0, over keys in their order', () => {
  const table = openTable({ folder: original });
  const { keys, runs } = lsmTreeOf(table.contentsOf(table.snapshots[2]), 'bucket 0');
  const drawn = runs.map(({ level, bars }) =>
    bars.map(({ fate, from, to }) => `${level} ${fate} ${keys[from]}-${keys[to]}`),
  );
  expect([keys, drawn]).toEqual([
    ['1', '2', '10'],
    [['0 removed 1-2'], ['0 removed 1-10'], ['5 new 1-10']],
  ]);
});

test('the queries for a tag and a branch run, and every file is decoded and names a class that exists', async () => {
  const table = { format: 'paimon', folder: original };
  expect(await rows(queryOf(table, { id: '1', tag: 'first' }))).toHaveLength(2);
  expect(await rows(queryOf({ ...table, branch: 'side' }))).toHaveLength(2);
  const classes = await libraryOf(await runtime(), []).classNames(silentTask());
  for (const file of filesOf(original)) {
    const { problems, columns, writer } = await decodeFile(file);
    expect([file, problems, columns.length > 0, writer, classes.has(writer)]).toEqual([file, [], true, writer, true]);
  }
  const { rows: fields } = await decodeFile(path.join(original, 'snapshot', 'snapshot-1'));
  expect(fields).toContainEqual(['commitIdentifier', '9223372036854775807 (Long.MAX_VALUE)']);
});

describe('bad input', () => {
  const latestManifest = (folder) => {
    const table = openTable({ folder });
    return path.join(folder, 'manifest', table.contentsOf(table.current).lists[1].manifests[0].name);
  };
  const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, 'latin1')), 'latin1');

  test('stale hints, a commit in progress and an unknown field change nothing', async () => {
    const folder = copyWith((copy) => {
      writeFileSync(path.join(copy, 'snapshot', 'LATEST'), '2');
      writeFileSync(path.join(copy, 'snapshot', 'EARLIEST'), 'x');
      writeFileSync(path.join(copy, 'snapshot', '.snapshot-6.1234.tmp'), '{');
      rewrite(path.join(copy, 'snapshot', 'snapshot-5'), (text) => text.replace('{', '{"future": [1],'));
    });
    const { notes, ...rest } = await inspect(folder);
    expect({ ...rest, notes: [] }).toEqual(await inspect(original));
    expect(notes).toEqual([expect.stringContaining('LATEST is stale'), expect.stringContaining('EARLIEST is stale')]);
  });

  test.each([
    ['a missing manifest', (copy) => rmSync(latestManifest(copy)), /manifest-.* is missing/, 2],
    [
      'a manifest cut after its header',
      (copy) => rewrite(latestManifest(copy), (text) => text.slice(0, text.indexOf(text.slice(-16)) + 16)),
      /cut off/,
      2,
    ],
    [
      'an unknown codec',
      (copy) => rewrite(latestManifest(copy), (text) => text.replace('zstandard', 'futurezip')),
      /"futurezip"/,
      2,
    ],
    [
      'a cut-off latest snapshot',
      (copy) => truncateSync(path.join(copy, 'snapshot', 'snapshot-5'), 50),
      /snapshot-5 is corrupt/,
      2,
    ],
    ['a gap in the snapshots', (copy) => rmSync(path.join(copy, 'snapshot', 'snapshot-3')), /snapshot-3 is missing/, 3],
  ])('%s is named, and the rest is shown', async (_, damage, cause, count) => {
    const problems = [{ message: expect.stringMatching(cause) }];
    expect(await inspect(copyWith(damage))).toMatchObject({ exitCode: 1, problems, files: { length: count } });
  });

  test('a snapshot that expires while it is read says so', async () => {
    const table = openTable({ folder: copyWith() });
    for (const list of filesOf(table.folder, 'manifest/manifest-list-*')) rmSync(list);
    expect(table.contentsOf(table.snapshots[1]).problems[0].message).toContain('may have expired');
  });

  test.each([
    [() => [filesOf(path.join(original, '..', 'orc'), 'bucket-0/*')[0]], /not of ORC/],
    [() => [warehouse], /These are tables/],
    [() => [original, '--snapshot', '9'], /no snapshot 9.*from 1 to 5/],
    [() => [original, '--key', '1', '2'], /one value for each/],
  ])('%#: is refused with its cause', async (args, cause) => {
    const { exitCode, stderr } = await lakelab(workspace, ['inspect', ...args()]);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(cause)]);
  });

  test('any file, cut or changed anywhere, is decoded or named', () => expectDamageNamed(filesOf(copyWith()), 1500));
});
