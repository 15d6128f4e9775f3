import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BARE, COMPLETE, without } from '../support/doctor';
import { MAIN, mainClass, pom } from '../support/poms';
import { ARTICLE } from '../support/scripts';
import { IS_FULL_RUN } from '../support/matrix';
import { openEditor } from './support/editor';

const PROGRAM = mainClass(
  `    TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
    String warehouse = new java.io.File("warehouse").getAbsolutePath();
    tables.executeSql("CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '" + warehouse + "')");
    tables.executeSql("USE CATALOG paimon");
    tables.executeSql("CREATE TABLE IF NOT EXISTS t (id BIGINT PRIMARY KEY NOT ENFORCED, v STRING)");
    tables.executeSql("INSERT INTO t VALUES (1, 'mended')").await();
    tables.executeSql("SELECT * FROM t").print();`,
  ['org.apache.flink.table.api.*'],
);

const FAILING = {
  'reader/pom.xml': pom('reader', { dependencies: without(COMPLETE, 'files') }),
  'reader/script.sql': ARTICLE.replace('TABLE t', 'TABLE IF NOT EXISTS t'),
  'pasted.log': '12:00:01 ERROR java.lang.NoClassDefFoundError: org/apache/log4j/Level\n\tat a.B.c(B.java:1)\n',
};

let editor;
beforeAll(
  async () =>
    void (editor = await openEditor({ 'pom.xml': pom('app', { dependencies: BARE }), [MAIN]: PROGRAM, ...FAILING })),
);
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const problems = () => editor.page.locator('.markers-panel .marker-message').allInnerTexts();
const terminal = () => editor.textOf('.xterm-rows');
const PATIENT = { timeout: 240_000 };

test('the bare pom shows three squiggles, "Fix all" clears them, and the program runs', async () => {
  await editor.open('pom.xml');
  await editor.command('View: Focus Problems');
  await expect
    .poll(async () => (await problems()).map((message) => message.split(' is missing')[0]).sort())
    .toEqual(['Hadoop', 'The log4j 1 API', 'flink-connector-files']);
  await editor.page.locator('.view-line', { hasText: 'paimon-flink-2.2' }).getByText('paimon-flink-2.2').click();
  await editor.page.locator('.squiggly-error').first().waitFor();
  await editor.page.keyboard.press('ControlOrMeta+.');
  const fixAll = editor.page.locator('.action-widget .monaco-list-row', { hasText: 'Fix all' });
  await fixAll.waitFor();
  await editor.screenshot('quick-fixes');
  await editor.page.keyboard.press('Enter');
  await expect.poll(problems).toEqual([]);
  const configuration = path.join(editor.workspace, 'src/main/resources/log4j2.properties');
  await expect.poll(() => readFileSync(configuration, 'utf8')).toContain('org.apache.paimon');

  await editor.open(MAIN);
  await editor.lens('Run Embedded Flink').click();
  await expect.poll(terminal, PATIENT).toContain('Ended with exit code 0');
  expect(await terminal()).toContain('mended');
});

if (IS_FULL_RUN) {
  test('a new project runs at once', async () => {
    await editor.command('Lakelab: New Paimon Project');
    await editor.pick('Paimon 2.0.0');
    await editor.page.getByText('The name of a new folder').waitFor();
    await editor.page.keyboard.press('Enter');
    await editor.page.locator('.tab.active', { hasText: 'FirstTable.java' }).waitFor();
    await editor.command('Lakelab: Run Embedded Flink');
    await expect.poll(terminal, PATIENT).toMatch(/Hello[^]*Ended with exit code 0/);
  });
}

if (IS_FULL_RUN) {
  test('a failed run gives its cause, and offers the same fix', async () => {
    await editor.open('script.sql');
    await editor.lens('Run File').click();
    await expect
      .poll(() => editor.results.getByRole('alert').innerText(), PATIENT)
      .toContain('flink-connector-files is missing');
    await editor.screenshot('failed-run');
    await editor.results.getByRole('button', { name: 'Fix pom.xml' }).click();
    await expect.poll(() => editor.textOf('.editor-instance .view-lines')).toContain('flink-connector-files');
    await editor.open('script.sql');
    await editor.lens('Run File').click();
    await expect.poll(editor.rows, PATIENT).toEqual([['1', 'a']]);
  });
}

test('Check My Setup reports the tools, and asks before it clears the caches', async () => {
  await editor.command('Lakelab: Check My Setup');
  await expect.poll(() => editor.textOf('.editor-instance')).toMatch(/Lakelab is ready to run\./);
  await editor.page.locator('.view-line', { hasText: '(used)' }).waitFor();
  await editor.page.getByRole('button', { name: 'Clear Caches…' }).click();
  await expect.poll(() => editor.textOf('.monaco-dialog-box')).toMatch(/\d [MG]B[^]*stopped first/);
  // The cache is that of all tests.
  await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Cancel' }).click();
});

test('a pasted trace is explained', async () => {
  await editor.open('pasted.log');
  await editor.command('Lakelab: Explain Failure');
  await expect.poll(() => editor.textOf('.monaco-dialog-box')).toMatch(/Fix pom.xml[^]*The log4j 1 API is missing/);
});
