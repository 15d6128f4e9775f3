import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BARE } from '../support/doctor';
import { pom } from '../support/poms';
import { CATALOG } from '../support/scripts';
import { openEditor } from './support/editor';

const FILES = {
  'a.sql': `${CATALOG}CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v STRING);\nINSERT INTO t VALUES (1, 'a');\nSELECT * FROM t;\n`,
  'notes.sql': 'SELECT 42 AS answer;\n',
  'empty.fsql': '',
  'app/pom.xml': pom('app', { dependencies: BARE }),
};
const settings = { 'lakelab.sql.checkWithFlink': false, 'lakelab.pom.confirmWithMaven': false };

let editor;
beforeAll(async () => void (editor = await openEditor(FILES, { locale: 'zh-cn', settings })));
afterEach(({ task }) => editor.screenshot(`chinese-${task.name.replace(/\W+/g, '-')}`));
afterAll(() => editor?.close());

const webview = (source) =>
  editor.page.frameLocator(`iframe.webview.ready${source}:visible`).frameLocator('#active-frame');
const textIn = (frame, selector) => () => frame.locator(selector).first().innerText({ timeout: 2000 }).catch(String);

test('the walkthrough and the lessons', async () => {
  await editor.command('Lakelab: Focus on 学习 View');
  await expect.poll(() => editor.textOf('.part.sidebar')).toMatch(/课程\s*已完成 0\//);
  const opened = async () => (await editor.command('Lakelab: 快速入门'), editor.textOf('.editor-instance'));
  await expect.poll(opened, { interval: 1500 }).toContain('运行示例');
  await expect.poll(textIn(webview(''), 'body')).toContain('INSERT INTO t');
  await editor.screenshot('chinese-walkthrough');
  await editor.command('View: Close Editor');
});

test('lenses, results and the page of a table', async () => {
  await editor.open('a.sql');
  await editor.lens('运行文件').click();
  await expect.poll(editor.rows, { timeout: 280_000 }).toEqual([['1', 'a']]);
  await expect.poll(textIn(editor.results, 'body')).toContain('1 行');
  await editor.results.getByRole('option').filter({ hasText: 'INSERT' }).click();
  await editor.results.getByRole('button', { name: '快照 1，APPEND' }).click();
  await expect.poll(textIn(webview(':not([src*="purpose="])'), 'body')).toContain('LSM 树');
});

test('the outputs of a notebook', async () => {
  await editor.open('notes.sql');
  await editor.command('Lakelab: 以笔记本方式打开');
  await editor.page.getByRole('button', { name: 'Run All' }).click();
  // That label is the renderer's own. The extension words the rest for it.
  await webview('[src*="purpose=notebookRenderer"]').getByLabel('全部复制').waitFor();
  expect(await editor.textOf('.notebookOverlay:visible')).toContain('内嵌 Flink');
});

test('a diagnostic and its page', async () => {
  await editor.open('app/pom.xml');
  await editor.command('View: Focus Problems');
  await expect.poll(() => editor.textOf('.markers-panel .marker-message')).toContain('缺少 Hadoop：');
  await editor.page.locator('.markers-panel').getByText('missing-hadoop').click();
  await expect.poll(() => editor.textOf('.editor-instance')).toContain('缺少 Hadoop，或 Hadoop 不完整');
});

test('snippets', async () => {
  await editor.open('empty.fsql');
  await editor.command('Snippets: Insert Snippet');
  await editor.page.locator('.quick-input-box input').fill('paimon-append');
  await expect.poll(() => editor.textOf('.quick-input-list')).toContain('没有主键的分区表');
  await editor.page.keyboard.press('Escape');
});
