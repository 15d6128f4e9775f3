import { execa } from 'execa';
import path from 'node:path';
import { expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { openTable } from '../../server/tables/open';
import { javac } from '../../server/toolchain/javac';
import { jdkTool } from '../../server/toolchain/jdk';
import { graphOf, lsmOf } from '../../extension/tables/pictures';
import { lakelab } from '../support/cli';
import { newFolder } from '../support/folders';
import { builtInRuntime } from '../support/lab';
import { alternate, compare, median, report, timed } from './measure';

test.each([600, 6000])('inspect %i', async (commits) => {
  const { tools, artifacts } = await builtInRuntime();
  const [into, folder, jars] = [newFolder(), newFolder(), artifacts.map(({ file }) => file)];
  await javac(tools, { sources: [path.join(__dirname, 'Commits.java')], classpath: jars, into }, silentTask());
  const java = (...args) =>
    execa(jdkTool(tools.jdk, 'java'), ['-cp', [into, ...jars].join(path.delimiter), 'Commits', folder, ...args]);
  await java(String(commits));
  const ours = () => lakelab(into, ['inspect', folder, '--json']);
  expect(JSON.parse((await ours()).stdout).files).toHaveLength(commits * 2.5);
  compare(
    `inspect, ${commits} snapshots and ${commits * 2.5} files`,
    ...(await alternate(
      5,
      () => timed(ours),
      () => timed(java),
    )),
  );

  const table = openTable({ folder });
  for (const [name, draw] of Object.entries({
    graph: (snapshot, contents) => graphOf(snapshot, contents),
    'LSM tree': (_, contents) => lsmOf(contents),
  })) {
    const times = [];
    for (const snapshot of table.snapshots.slice(-40))
      times.push(await timed(() => draw(snapshot, table.contentsOf(snapshot))));
    report(`A step through time in its ${name}`, `${median(times).toFixed(0)} ms`);
  }
});
