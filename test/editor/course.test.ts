import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { readTour } from '../../server/tours/tour';
import { SCHEMAS } from '../support/csvLesson';
import { sampleOf } from '../support/matrix';
import { ARTICLE } from '../support/scripts';
import { openEditor } from './support/editor';

const NOTES = '\ufeff-- # 笔记\r\n\r\nSELECT   1 AS one;\r\n\r\n\r\n/* two */\r\n\r\nSELECT 2;\r\n';

let editor;
beforeAll(
  async () =>
    void (editor = await openEditor(
      { 'notes.sql': NOTES, 'article.sql': ARTICLE },
      { settings: { 'lakelab.sql.checkWithFlink': false } },
    )),
);
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const guide = () => editor.textOf('.review-widget');
const follow = (link) => editor.page.locator('.review-widget a', { hasText: link }).first().click();
const course = () => editor.textOf('.part.sidebar');
const notebook = () =>
  editor.page
    .frameLocator('iframe.webview.ready[src*="purpose=notebookRenderer"]:visible')
    .frameLocator('#active-frame');
const cellTexts = () => notebook().locator('[role=gridcell]').allTextContents();
const read = (file) => readFileSync(path.join(editor.workspace, file), 'utf8');

test('the walkthrough leads to a row and to a stop in four clicks, and the tour can be walked', async () => {
  const { page } = editor;
  // The editor reads walkthroughs for its welcome page, which these tests turn off, or else for this list.
  await editor.command('Welcome: Open Walkthrough');
  await page.locator('.quick-input-list').getByText('Getting Started with Lakelab').waitFor();
  await page.keyboard.press('Escape');
  await editor.command('Lakelab: Getting Started');
  await page.getByRole('button', { name: 'Run the Example' }).click();
  await expect.poll(editor.rows, { timeout: 280_000 }).not.toEqual([]);
  await editor.screenshot('walkthrough');
  await page.locator('.tab', { hasText: /Welcome|Walkthrough/ }).click();
  await page.getByText('Stop inside Paimon').first().click();
  await page.getByRole('button', { name: 'Tour the Commit' }).click();

  const { stops } = await readTour('commit', 'en');
  const standsAt = (index) => expect.poll(guide, { timeout: 120_000 }).toContain(stops[index].title);
  await standsAt(0);
  await expect.poll(() => editor.textOf('.part.panel .composite-bar .checked')).toMatch(/Flink Results/i);
  await follow('Next');
  await standsAt(1);
  await follow('Previous');
  await standsAt(0);
  for (const index of [...stops.keys()].slice(1)) {
    await follow('Next');
    await standsAt(index);
    if (index === 4)
      await page
        .locator('.debug-variables .monaco-list-row')
        .first()
        .waitFor()
        .then(() => editor.screenshot('tour'));
  }
  await follow('Finish');
  await page.getByText('You have finished').first().waitFor();
});

test('a lesson runs as a notebook, and the view counts it', async () => {
  await editor.command('Lakelab: Focus on Learn View');
  await expect.poll(course).toMatch(/Lessons\s*0 of \d+ done/);
  await editor.page.locator('.part.sidebar .monaco-list-row[aria-level="2"]').first().click();
  await editor.page.getByRole('button', { name: 'Run All' }).click();
  await expect.poll(course).toMatch(/Lessons\s*1 of \d+ done/);
  await editor.page.locator('.notebookOverlay:visible').hover();
  const scrolledOn = async () => (await editor.page.mouse.wheel(0, 150), cellTexts());
  await expect.poll(scrolledOn, { interval: 300 }).toContain('99.90');
});

test('any SQL file opens as a notebook, and saving changes only the edit', async () => {
  await editor.command('View: Close Editor');
  await editor.open('notes.sql');
  await editor.command('Lakelab: Open as Notebook');
  await editor.page.locator('.notebookOverlay:visible .view-line', { hasText: /SELECT.2/ }).click();
  await editor.page.keyboard.press('End');
  await editor.page.keyboard.press('ArrowLeft');
  await editor.page.keyboard.insertText(' * 21');
  await editor.page.keyboard.press('Control+Enter');
  await expect.poll(cellTexts).toContain('42');
  await editor.command('File: Save');
  await expect.poll(() => read('notes.sql')).toBe(NOTES.replace('SELECT 2', 'SELECT 2 * 21'));
});

test('a stop that was reached by hand starts a tour of your own', async () => {
  const answer = async (question, text) => {
    await editor.page.getByText(question).waitFor();
    await editor.page.locator('.quick-input-box input').fill(text);
    await editor.page.keyboard.press('Enter');
  };
  await editor.open('article.sql');
  await editor.command('Lakelab: Debug Embedded Flink');
  await expect.poll(() => editor.textOf('.tab.active')).toContain('FileStoreCommitImpl');
  await editor.command('Lakelab: Add This Stop to a Tour');
  await editor.pick('New Tour');
  await answer('Name of the new tour', '我的');
  await answer('What happens at this stop?', 'My stop');
  await expect.poll(() => read('我的.tour.json')).toContain('FileStoreCommitImpl#commit');
  await editor.command('Debug: Stop');
  await editor.open('我的.tour.json');
  await editor.page.getByRole('button', { name: 'Start Source Tour' }).click();
  await expect.poll(guide).toMatch(/My stop[^]*ManifestCommittable/);
  await follow('Leave');
  await editor.page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
});

// Each new profile has Maven build the lesson's project anew, which takes too long for every run.
describe.each(sampleOf(['1.10']))('the cell of a program for Flink %s', (flink) => {
  const cell = () => editor.page.locator('.notebookOverlay:visible .code-cell-row', { hasText: `flink-${flink}` });
  const outputs = () => notebook().locator('.output').allTextContents();
  const runCell = async () => (await cell().locator('.view-line').click(), editor.page.keyboard.press('Control+Enter'));
  const backToLesson = () => editor.page.locator('.tab', { hasText: 'csv-table-api' }).click();

  test('shows what it prints', async () => {
    await editor.command('Lakelab: Open Lesson');
    await editor.pick('A CSV file');
    await runCell();
    await expect.poll(outputs, { timeout: 280_000 }).toEqual([`${SCHEMAS[flink]}1,wang\n2,san\n`]);
    await cell().locator('.codicon-notebook-state-success').waitFor();
  });

  test('stops at the start of main when it is debugged', async () => {
    await cell().locator('.run-button-container .codicon-chevron-down').click();
    await editor.page.getByRole('menuitem', { name: 'Debug' }).hover();
    await editor.page.keyboard.press('Enter');
    await expect.poll(() => editor.textOf('.debug-call-stack')).toMatch(/ReadCsv\.main\s*ReadCsv\.java/);
    await editor.command('Debug: Continue');
    await expect.poll(() => editor.textOf('.xterm-rows')).toMatch(/1,wang\s+2,san\s+Ended with exit code 0/);
    await editor.command('View: Toggle Panel Visibility');
  });

  test('reads the edited data, and puts the cause of a failure above its trace', async () => {
    await backToLesson();
    await notebook().getByRole('link', { name: 'people.csv' }).click();
    await editor.page.locator('.view-line', { hasText: '1,wang' }).waitFor();
    await editor.page.keyboard.insertText('id,name\n');
    await backToLesson();
    await runCell();
    await expect
      .poll(outputs)
      .toEqual([SCHEMAS[flink], expect.stringContaining('If it is a header'), expect.stringMatching(/^Exception/)]);
  });
});
