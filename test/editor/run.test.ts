import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ARTICLE, STREAMING, TICKS } from '../support/scripts';
import { openEditor } from './support/editor';

const FILES = {
  'article.sql': ARTICLE,
  'values.sql': `-- lakelab: stack paimon=2.0.0
SELECT * FROM (VALUES (9223372036854775807, 'null'), (-5, CAST(NULL AS STRING)), (10, '<b>湖仓</b>'), (9, '=1+1')) AS v(id, name);
SELECT nope FROM (VALUES (1)) AS v(id);
`,
  'stream.sql': `${STREAMING}${TICKS}SELECT MOD(n, 2) AS parity, COUNT(*) > 0 AS seen, MAX(n) AS latest FROM ticks GROUP BY MOD(n, 2);\n`,
  'job.sql': `${STREAMING}${TICKS}CREATE TEMPORARY TABLE sink (n BIGINT) WITH ('connector' = 'blackhole');
INSERT INTO sink SELECT n FROM ticks;
`,
  'million.sql': `CREATE TEMPORARY TABLE many (n BIGINT) WITH ('connector' = 'datagen', 'number-of-rows' = '1000000', 'rows-per-second' = '100000000');
SELECT * FROM many;
`,
  'postgres.sql': 'SELECT now()::date;\n',
  'Hello.java': `import org.apache.flink.table.api.*;

public class Hello {
    public static void main(String[] args) {
        System.out.print("Name: ");
        String name = new java.util.Scanner(System.in).nextLine();
        TableEnvironment.create(EnvironmentSettings.inBatchMode()).executeSql("SELECT UPPER('" + name + "') AS shout").print();
    }
}
`,
};

let editor;
beforeAll(async () => void (editor = await openEditor(FILES)));
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const status = () => editor.results.locator('.status').innerText();
const click = (name) => editor.results.getByRole('button', { name }).click();

test("the command shows the article's row, and Paimon's log has its commit", async () => {
  await editor.open('article.sql');
  await editor.command('Lakelab: Run Embedded Flink');
  await expect.poll(editor.rows, { timeout: 280_000 }).toEqual([['1', 'a']]);
  await expect.poll(() => editor.textOf('.statusbar')).toContain('Paimon 2.0.0 · Flink 2.2.0: ready');
  await editor.screenshot('first-row');
  await editor.command('Lakelab: Show Paimon Log');
  await expect.poll(() => editor.textOf('.part.panel .view-lines')).toContain('Successfully commit snapshot');
});

test('a second run offers a reset, which asks first, and IF NOT EXISTS', async () => {
  const table = path.join(editor.workspace, '.lakelab', 'warehouse', 'default.db', 't');
  await editor.lens('Run File').click();
  await click('Reset Warehouse');
  await editor.screenshot('already-exists');
  await editor.page.getByRole('button', { name: 'Cancel' }).click();
  expect(existsSync(table)).toBe(true);
  await click('Reset Warehouse');
  await editor.page.getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => existsSync(table)).toBe(false);
  await editor.command('Notifications: Clear All Notifications');
  await editor.lens('Run File').click();
  await expect.poll(status).toBe('1 row');

  await editor.lens('Run File').click();
  await click('Add IF NOT EXISTS');
  await expect.poll(() => editor.textOf('.editor-instance .view-lines')).toContain('CREATE TABLE IF NOT EXISTS t');
  await editor.lens('Run File').click();
  await expect.poll(status).toBe('1 row');
});

test('the key runs one statement, whose rows can be sorted, filtered, copied and exported', async () => {
  await editor.open('values.sql');
  await editor.goToLine(2);
  await editor.page.keyboard.press('ControlOrMeta+Enter');
  await expect.poll(status).toBe('4 rows');
  await click(/^id/);
  await expect.poll(editor.rows).toEqual([
    ['-5', 'NULL'],
    ['9', '=1+1'],
    ['10', '<b>湖仓</b>'],
    ['9223372036854775807', 'null'],
  ]);
  expect(await editor.results.locator('.null').count()).toBe(1);
  await editor.screenshot('sorted');

  await editor.results.getByText('<b>湖仓</b>', { exact: true }).click();
  await editor.page.keyboard.press('ControlOrMeta+c');
  await expect.poll(() => editor.page.evaluate(() => navigator.clipboard.readText())).toBe('<b>湖仓</b>');

  await editor.results.getByLabel('Filter').fill('null');
  await expect.poll(status).toBe('2 rows · filtered');
  await click('Export as CSV');
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
  const csv = path.join(editor.workspace, 'values.csv');
  await expect.poll(() => readFileSync(csv, 'utf8')).toBe('\ufeff"id","name"\r\n-5,\r\n9223372036854775807,"null"\r\n');
});

test('an error is at its line, with its trace one click away', async () => {
  await editor.lens('Run File').click();
  await expect.poll(() => editor.results.getByRole('alert').innerText()).toContain("Column 'nope' not found");
  expect(await editor.results.locator('.link').innerText()).toBe('values.sql:3');
  await editor.page.locator('.squiggly-error').waitFor();
  await editor.screenshot('error');
  await click('Show Trace');
  await expect.poll(() => editor.textOf('.editor-instance .view-lines')).toContain('at org.apache.flink');
});

test('a stream is a table or a changelog, until it is stopped', async () => {
  await editor.open('stream.sql');
  await editor.lens('Run File').click();
  await expect.poll(async () => Number((await editor.rows())[0]?.[2])).toBeGreaterThan(10);
  await expect.poll(async () => (await editor.rows()).map(([parity]) => parity)).toEqual(['1', '0']);
  await click('Changelog');
  await expect.poll(async () => (await editor.rows()).slice(0, 4).map(([op]) => op)).toEqual(['+I', '+I', '-U', '+U']);
  await click('Stop');
  await expect.poll(status).toMatch(/changes · stopped/);
});

test('the Jobs view lists a streaming write, and stops it', async () => {
  await editor.open('job.sql');
  await editor.lens('Run File').click();
  await expect.poll(status).toMatch(/Job .* is running/);
  await editor.command('Lakelab: Focus on Jobs View');
  const job = editor.page.getByRole('treeitem').filter({ hasText: 'job.sql:5' });
  await job.hover();
  await editor.screenshot('jobs');
  await job.getByRole('button', { name: 'Stop Job' }).click();
  await expect.poll(status).toMatch(/Job .* was stopped/);
});

test('of a million rows it keeps the first, draws few, and says so', async () => {
  await editor.open('million.sql');
  await editor.lens('Run File').click();
  const notice = () => editor.results.locator('.notice').innerText();
  await expect.poll(notice, { timeout: 200_000 }).toContain('Only the first 100,000 of 1,000,000 rows');
  await editor.results.getByRole('gridcell').first().click();
  await editor.page.keyboard.press('End');
  await editor.results.locator('[aria-rowindex="100001"]').waitFor();
  expect((await editor.rows()).length).toBeLessThan(200);
});

test("another database's SQL is left alone", async () => {
  await editor.open('postgres.sql');
  await expect.poll(() => editor.page.locator('.editor-actions [aria-label*="Run Embedded"]').count()).toBe(0);
  expect(await editor.lens('Run').count()).toBe(0);
});

test('a Java main runs in a terminal, and reads what is typed there', async () => {
  await editor.open('Hello.java');
  await editor.lens('Run Embedded Flink').click();
  const terminal = () => editor.textOf('.xterm-rows');
  await expect.poll(terminal).toContain('Name:');
  await editor.page.locator('.xterm-screen').click();
  await editor.page.keyboard.type('paimoz');
  await editor.page.keyboard.press('Backspace');
  await editor.page.keyboard.type('n\n');
  await expect.poll(terminal).toContain('Ended with exit code 0');
  expect(await terminal()).toContain('PAIMON');
});
