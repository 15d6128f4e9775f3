import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parsePlan } from '../../server/sql/plan';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { firstOf, fullRunTest } from '../support/matrix';
import { pom } from '../support/poms';
import { snippetsIn } from '../support/snippets';

const { rows, failure, workspace } = sharedLab();
const [catalogs, sql, java] = ['catalogs', 'sql', 'java'].map(snippetsIn);

test("Paimon's snippets run", async () => {
  const { kafka, streaming, 'paimon-table': table, 'expire-snapshots': expire, ...others } = sql;
  writeFileSync(path.join(workspace, 'people.csv'), '1,wang\n');
  const writes = "INSERT INTO t VALUES (1, 'a'); INSERT INTO t VALUES (2, 'b');";
  await rows(catalogs['paimon-catalog'] + table + writes + Object.values(others).join('') + expire);
  expect(await rows(sql.snapshots)).toHaveLength(1);
  expect(await rows('SELECT name, (SELECT COUNT(*) FROM `generated`) FROM people')).toEqual([['wang', '100']]);

  const [[plan]] = await rows(
    `${kafka}${streaming}EXPLAIN CHANGELOG_MODE SELECT user_id, COUNT(*) FROM clicks GROUP BY user_id`,
    { session: 'kafka' },
  );
  expect(parsePlan(plan)).toMatchObject([
    { name: 'GroupAggregate', changelog: ['I', 'UA'], inputs: [{ name: 'Exchange', changelog: ['I'] }] },
  ]);
});

fullRunTest("Iceberg's runs, and Fluss's gets as far as calling its server", async () => {
  const text = `${catalogs['iceberg-catalog']}INSERT INTO iceberg.db.events VALUES (1, 'a'); SELECT * FROM iceberg.db.events;`;
  expect(await rows(text, { session: 'iceberg' })).toEqual([['1', 'a']]);
  const withoutServer = catalogs['fluss-catalog'].replace('127.0.0.1:9123', '');
  expect((await failure(withoutServer, { session: 'fluss' })).facts.detail).toMatch(/bootstrap/i);
});

test.each(
  firstOf([
    ['paimon-main', /1 \| +a \|/],
    ['flink-main', /\b9\b/],
  ]),
)('%s runs on a pom of the snippets', async (prefix, printed) => {
  const dependencies = `<dependencies>${Object.values(snippetsIn('pom')).join('')}</dependencies>`;
  const text = pom('app', {}).replace(/<dependencies>.*<\/dependencies>|(?=<\/project>)/s, dependencies);
  const { exitCode, output } = await run(newFolder({ 'pom.xml': text, 'src/main/java/Main.java': java[prefix] }), [
    'src/main/java/Main.java',
  ]);
  expect([exitCode, output]).toEqual([0, expect.stringMatching(printed)]);
});
