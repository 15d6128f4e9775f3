import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ARTICLE, ARTICLE_MAIN } from '../support/scripts';
import { openEditor } from './support/editor';

let editor;
beforeAll(async () => void (editor = await openEditor({ 'article.sql': ARTICLE, 'Article.java': ARTICLE_MAIN })));
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const activeTab = () => editor.textOf('.tab.active');
const topFrame = () => editor.textOf('.debug-call-stack .monaco-list-row.selected');
const variables = () => editor.textOf('.debug-variables');
const toolbar = (name) => editor.page.locator('.debug-toolbar').getByLabel(name).first().click();
const sessionEnds = () => editor.page.locator('.debug-toolbar').waitFor({ state: 'hidden' });

test("one click on an INSERT stands in Paimon's commit", async () => {
  await editor.open('article.sql');
  await editor.lens('Debug').nth(3).click();
  await expect.poll(activeTab, { timeout: 280_000 }).toContain('FileStoreCommitImpl.java');
  await expect.poll(variables).toContain('ManifestCommittable');
  await expect.poll(() => editor.textOf('.editor-instance .view-lines')).toContain('ManifestCommittable committable');
  await editor.screenshot('debug-in-commit');
  await toolbar('Continue');
  await sessionEnds();
  await editor.open('article.sql');
  await editor
    .lens(/^\W*Run$/)
    .nth(4)
    .click();
  await expect.poll(editor.rows).toEqual([['1', 'a']]);
});

test('"Break at…" sets a place, F5 needs no launch.json, and the result follows', async () => {
  await editor.command('Lakelab: Reset Warehouse');
  await editor.page.getByRole('button', { name: 'Delete' }).click();
  await editor.command('Lakelab: Break at');
  await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'A row reaches' }).click();
  await editor.screenshot('break-at');
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
  await editor.goToLine(1);
  await editor.page.keyboard.press('F5');
  await expect.poll(topFrame).toContain('MergeTreeWriter.write');
  await expect.poll(variables).toContain('value=(id=1, v="a")');
  await toolbar('Step Over');
  await expect.poll(variables).toContain('sequenceNumber =');
  await editor.screenshot('debug-a-row');
  await toolbar('Continue');
  await sessionEnds();
  await expect.poll(editor.rows).toEqual([['1', 'a']]);
});

test('a main stops at its own breakpoint, and then in Paimon', async () => {
  await editor.open('Article.java');
  await editor.goToLine(10);
  await editor.page.keyboard.press('F9');
  await editor.lens('Debug').click();
  await expect.poll(topFrame).toContain('Article.main');
  await toolbar('Continue');
  await expect.poll(topFrame).toContain('MergeTreeWriter.write');
  await toolbar('Continue');
  await expect.poll(() => editor.textOf('.xterm-rows')).toMatch(/1 \| +a \|[^]*exit code 0/);
});

test('without Debugger for Java, its launch configuration is shown', async () => {
  await editor.open('Article.java');
  await editor.command('Lakelab: Debug with Debugger for Java');
  await expect.poll(() => editor.textOf('.editor-instance .view-lines')).toContain('"mainClass": "lakelab.Standalone"');
});
