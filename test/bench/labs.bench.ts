import { expect, test } from 'vitest';
import { lakelab } from '../support/cli';
import { newFolder } from '../support/folders';
import { median, report } from './measure';
import { peakMemoryOf } from './treeMemory';

const LABS = ['fluss-tiering', 'kafka-iceberg-trino', 'csv-table-api'];
const ROUNDS = 3;

/** A result is a row of a query, or what a program prints once it has started a job. */
async function timesOf(command) {
  const start = performance.now();
  let [firstResult, hasJob] = [undefined, false];
  for await (const line of command.iterable()) {
    const { type, stream } = JSON.parse(line);
    hasJob ||= type === 'job';
    if (type === 'row' || (hasJob && stream === 'stdout')) firstResult ??= performance.now() - start;
  }
  return { firstResult, whole: performance.now() - start };
}

async function measure(name) {
  const command = lakelab(newFolder(), ['lab', name, '--json']);
  const [times, peak, { exitCode, stdout, stderr }] = await Promise.all([
    timesOf(command),
    peakMemoryOf(command),
    command,
  ]);
  expect(exitCode, `${stdout}\n${stderr}`).toBe(0);
  return { ...times, peak };
}

test.each(LABS)('%s', async (name) => {
  // This run downloads and builds what the lab needs.
  await measure(name);
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await measure(name));
  const seconds = (key) => `${(median(runs.map((run) => run[key])) / 1000).toFixed(1)} s`;
  report(`${name}: to the first result`, seconds('firstResult'));
  report(`${name}: to the end`, seconds('whole'));
  report(`${name}: peak memory of all processes`, `${Math.round(Math.max(...runs.map(({ peak }) => peak)))} MB`);
});
