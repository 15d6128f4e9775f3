import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { TESTED_STACKS } from '../../server/toolchain/stack';
import { newFolder } from '../support/folders';
import { jdkHome } from '../support/jdks';
import { openLab } from '../support/lab';
import { ON_STACK, sampleOf } from '../support/matrix';
import { pom } from '../support/poms';
import { ARTICLE } from '../support/scripts';

async function runArticle(options) {
  const { lab, rows, seen, workspace } = openLab(options);
  try {
    expect(await rows(ARTICLE)).toEqual([['1', 'a']]);
    await expect.poll(() => seen.log.join('\n')).toMatch(/Successfully commit snapshot 1\b/);
    expect(seen.log.filter((line) => /WARN|ERROR|SLF4J/.test(line))).toEqual([]);
    expect(seen.output).toBe('');
    return lab.engines.all[0].runtime;
  } finally {
    await lab.dispose();
    // Its path has a space, which Paimon 1 would spell %20.
    expect(existsSync(path.join(workspace, '.lakelab/warehouse/default.db/t/snapshot/snapshot-1'))).toBe(true);
  }
}

test.each(sampleOf(TESTED_STACKS, TESTED_STACKS.at(-1)))(`the five statements run on ${ON_STACK}`, async (stack) => {
  const { artifacts } = await runArticle({ stack });
  expect(artifacts.find(({ name }) => /^paimon-flink-\d/.test(name)).version).toBe(stack.paimon);
  expect(artifacts.find(({ name }) => name === 'flink-runtime').version).toBe(stack.flink);
});

test('the five statements run on JDK 17, as Flink clusters often do', async () => {
  const { tools } = await runArticle({ javaHome: await jdkHome(17) });
  expect(tools.jdk.major).toBe(17);
});

test("a lesson's copy has the built-in stack, even below a Flink project", async () => {
  const workspace = newFolder({ 'pom.xml': pom('app', { dependencies: ['org.apache.flink:flink-core:0.0.0'] }) });
  const source = { language: 'sql', text: '', workspace, file: path.join(workspace, 'first-table.lesson.sql') };
  expect(await openLab().lab.runtimeFor(source, silentTask())).toMatchObject({ versions: TESTED_STACKS[0] });
});
