import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lakelab } from '../support/cli';
import { debugProcess } from '../support/debugClient';
import { newFolder } from '../support/folders';
import { startLanguageServer } from '../support/languageServer';
import { IS_FULL_RUN } from '../support/matrix';
import { PAIMON_ON_FLINK, pom } from '../support/poms';
import { CATALOG } from '../support/scripts';

const WITHOUT_CLIENTS = pom('demo', {
  dependencies: PAIMON_ON_FLINK.filter((each) => !each.includes('flink-clients')),
});
const folder = newFolder({ 'pom.xml': WITHOUT_CLIENTS });
const CHINESE = { env: { LAKELAB_LANG: 'zh-cn' } };
const inChinese = (...args) => lakelab(folder, args, CHINESE);

function startProcessesInChinese() {
  vi.stubEnv('LAKELAB_LANG', 'zh-cn');
  onTestFinished(() => void vi.unstubAllEnvs());
}

test('help and usage errors are in Chinese', async () => {
  const { stderr, exitCode } = await inChinese('run', 'a.sql', '--jsno');
  expect(exitCode).toBe(2);
  expect(stderr).toContain("错误：未知选项 '--jsno'\n（是否想写 --json？）");
  expect(stderr).toContain('用法： lakelab run');
  expect(stderr).toContain('只输出 JSON');
  expect(stderr).not.toMatch(/Options|Arguments|display help/);
});

test('check words its messages in Chinese, and keeps its codes and fields', async () => {
  const args = ['check', '--instant', '--json', 'pom.xml'];
  const runs = await Promise.all([lakelab(folder, args), inChinese(...args)]);
  const [english, chinese] = runs.map(({ stdout }) => JSON.parse(stdout));
  const factsOf = ({ file, line, column, severity, code }) => ({ file, line, column, severity, code });
  expect(chinese.map(factsOf)).toEqual(english.map(factsOf));
  expect(chinese.find(({ code }) => code === 'missing-clients').message).toMatch(/^缺少 flink-clients：/);
});

test('inspect, which is a bundle of its own, is in Chinese', async () => {
  expect((await inChinese('inspect', '.')).stderr).toContain('不是 Paimon 或 Iceberg 表');
});

// On Windows Node asks the system, which a test cannot change.
test.skipIf(process.platform === 'win32')('the locale chooses the language, unless LAKELAB_LANG does', async () => {
  const help = async (LAKELAB_LANG, LC_ALL) =>
    (await lakelab(folder, ['--help'], { env: { LAKELAB_LANG, LC_ALL } })).stdout.split(' ')[0];
  const headings = await Promise.all([help('', 'zh_CN.UTF-8'), help('en', 'zh_CN.UTF-8'), help('', 'de_DE.UTF-8')]);
  expect(headings).toEqual(['用法：', 'Usage:', 'Usage:']);
});

test('the language server reports in Chinese, and links to the Chinese page', async () => {
  startProcessesInChinese();
  const server = await startLanguageServer();
  onTestFinished(server.stop);
  const diagnostics = await server.open(pathToFileURL(path.join(folder, 'pom.xml')).href, WITHOUT_CLIENTS);
  const { message, codeDescription } = diagnostics.find(({ code }) => code === 'missing-clients');
  expect(message).toMatch(/^缺少 flink-clients：/);
  expect(codeDescription.href).toMatch(/\/zh-cn\/missing-clients\.md$/);
  expect(existsSync(fileURLToPath(codeDescription.href))).toBe(true);
});

test('the debug adapter speaks Chinese', async () => {
  startProcessesInChinese();
  const { exceptionBreakpointFilters } = await debugProcess(folder).send('initialize', {
    adapterID: 'lakelab',
    pathFormat: 'path',
  });
  expect(exceptionBreakpointFilters.map(({ label }) => label)).toContain('未捕获的异常');
});

if (IS_FULL_RUN) {
  const TABLE = `${CATALOG}CREATE TABLE t (id INT, v STRING);\n`;

  test('a run and its table are in Chinese', async () => {
    const cwd = newFolder({ 'a.sql': `${TABLE}INSERT INTO t VALUES (1, 'a');\nSELECT * FROM t;` });
    const { stdout, stderr } = await lakelab(cwd, ['run', 'a.sql'], CHINESE);
    expect(stdout + stderr).toContain('1 行');
    const table = path.join('.lakelab', 'warehouse', 'default.db', 't');
    expect((await lakelab(cwd, ['inspect', table], CHINESE)).stdout).toContain('记录数');
  });

  test("the runner's own verdicts on an INSERT are in Chinese", async () => {
    const cwd = newFolder({
      'a.sql': `${TABLE}INSERT INTO t VALUES (1);\nINSERT INTO t VALUES (DATE '2026-01-01', 'a');`,
    });
    const findings = JSON.parse((await lakelab(cwd, ['check', '--json', 'a.sql'], CHINESE)).stdout);
    expect(findings.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([
      '列数不一致。查询有 1 列，而表的列是 [id, v]。',
      "sink 列 'id' 的类型不兼容。查询给出的是 DATE，而表需要 INT。",
    ]);
  });
}
