import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fileUri } from '../../server/engine/warehouse';
import { placesForIfNotExists } from '../../server/sql/ifNotExists';
import { splitStatements } from '../../server/sql/split';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { ARTICLE, STREAMING, TICKS } from '../support/scripts';

const { lab, sql, rows, failure, workspace } = sharedLab();
const wholeFile = { span: undefined };
const tableIn = (...warehouse) => path.join(...warehouse, 'default.db', 't');

async function startOver() {
  await lab.resetWarehouse(workspace);
  expect(await rows(ARTICLE, wholeFile)).toEqual([['1', 'a']]);
}

test('our warehouse is in the workspace, and git ignores it', async () => {
  await startOver();
  expect(existsSync(tableIn(workspace, '.lakelab', 'warehouse'))).toBe(true);
  expect(readFileSync(path.join(workspace, '.lakelab', '.gitignore'), 'utf8')).toBe('*\n');
});

test('a second run finds its table, and IF NOT EXISTS mends it', async () => {
  await startOver();
  const error = await failure(ARTICLE, wholeFile);
  expect(error).toMatchObject({ code: 'already-exists', facts: { place: { line: 3 } } });
  expect(error.message).toContain('IF NOT EXISTS');
  const mended = placesForIfNotExists(splitStatements(ARTICLE)).reduceRight(
    (text, at) => `${text.slice(0, at)} IF NOT EXISTS${text.slice(at)}`,
    ARTICLE,
  );
  expect(await rows(mended, wholeFile)).toEqual([['1', 'a']]);
});

test('a reset stops the jobs and empties the warehouse, and the session goes on', async () => {
  await startOver();
  const { jobs } = await sql(`CREATE TEMPORARY VIEW lost AS TABLE t;
    ${STREAMING}${TICKS} INSERT INTO t SELECT n, 'tick' FROM ticks`);
  await lab.resetWarehouse(workspace);
  expect(jobs[0].state).toBe('CANCELED');
  expect(await rows('SHOW CURRENT CATALOG')).toEqual([['paimon']]);
  expect(await rows('SHOW TABLES')).toEqual([['ticks']]);
});

test('a warehouse that is spelled out, or chosen, is used as written and never reset', async () => {
  const [spelled, chosen] = [path.join(workspace, 'lake'), path.join(newFolder(), "it's 100% $& mine")];
  await sql(ARTICLE.replace('${warehouse}', fileUri(spelled)), wholeFile);
  await sql(ARTICLE, { ...wholeFile, warehouse: chosen });
  await lab.resetWarehouse(workspace);
  for (const warehouse of [spelled, chosen])
    expect(existsSync(path.join(tableIn(warehouse), 'snapshot', 'snapshot-1'))).toBe(true);
});
