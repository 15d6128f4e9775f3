import { chmodSync, statSync, truncateSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { beforeAll, expect, test } from 'vitest';
import { lakelab, run } from '../support/cli';
import { newFolder } from '../support/folders';
import { firstOf, fullRunTest } from '../support/matrix';

const cache = newFolder();
const options = { env: { LAKELAB_CACHE: cache } };
const cached = (pattern) => globSync(pattern, { cwd: cache, absolute: true });

function cutInHalf(pattern) {
  expect(cached(pattern)).not.toEqual([]);
  for (const file of cached(pattern)) {
    // The JVM leaves its archive read-only.
    chmodSync(file, 0o644);
    truncateSync(file, statSync(file).size >> 1);
  }
}

async function runWorks(where = options) {
  const folder = newFolder({ 'a.sql': 'SHOW CATALOGS' });
  const result = await run(folder, ['a.sql', '--verbose', '--jvm-option=-Xlog:class+load:stderr'], where);
  expect(result).toMatchObject({ exitCode: 0, rows: [['default_catalog']] });
  return { usedArchive: /TableEnvironmentImpl source: shared objects file/.test(result.stderr) };
}

let firstRuns;
beforeAll(async () => void (firstRuns = await Promise.all([runWorks(), runWorks()])));

test('two command lines fill one empty cache at once, and neither waits for a class archive', () => {
  expect(firstRuns).toEqual([{ usedArchive: false }, { usedArchive: false }]);
  expect(cached('runners/*/runner.jar')).toHaveLength(1);
});

test.each(firstOf(['**/runner.jar', '**/entry.json']))('a half-written %s is rebuilt', async (pattern) => {
  cutInHalf(pattern);
  await runWorks();
});

test('the class archive that "warm" has built is used', async () => {
  expect(await runWorks({})).toEqual({ usedArchive: true });
});

fullRunTest('a class archive is left aside if it is cut off', async () => {
  expect(await lakelab(newFolder(), ['warm'], options)).toMatchObject({ exitCode: 0 });
  expect(await runWorks()).toEqual({ usedArchive: true });
  cutInHalf('**/classes.jsa');
  expect(await runWorks()).toEqual({ usedArchive: false });
});
