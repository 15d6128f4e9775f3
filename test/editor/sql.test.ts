import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { CATALOG, STREAMING, TICKS } from '../support/scripts';
import { openEditor } from './support/editor';

const FILES = {
  'a.sql': `${CATALOG}CREATE TABLE t (id INT, amount INT) WITH (\n'buckets' = '-1');\nSELECT nope FROM t;\n`,
  'plan.fsql': `${STREAMING}${TICKS}SELECT * FROM ticks a JOIN (SELECT MOD(n, 2) AS n, COUNT(*) AS c FROM ticks GROUP BY MOD(n, 2)) b ON a.n = b.n;\n`,
};

let editor;
beforeAll(async () => void (editor = await openEditor(FILES)));
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const problems = () => editor.textOf('.markers-panel .marker-message-line');
const code = () => editor.textOf('.editor-instance .view-lines');

test('an error from Flink, a quick fix and a completion', async () => {
  const { keyboard } = editor.page;
  await editor.open('a.sql');
  await editor.command('View: Toggle Problems');
  await expect.poll(problems, { timeout: 280_000 }).toMatch(/Column 'nope' not found[^]*Did you mean 'bucket'/);
  expect(await editor.textOf('.statusbar')).toContain('Flink SQL');
  await editor.screenshot('sql-errors');

  await editor.goToLine(4);
  await keyboard.press('ControlOrMeta+.');
  await editor.page.locator('.action-widget', { hasText: "Change it to 'bucket'" }).waitFor();
  await keyboard.press('Enter');
  await expect.poll(code).toContain("'bucket' = ");

  await editor.page.locator('.view-line').getByText('nope').dblclick();
  await keyboard.type('amo', { delay: 50 });
  await editor.page.locator('.suggest-widget .focused', { hasText: 'amount' }).waitFor();
  await keyboard.press('Tab');
  await expect.poll(problems).toBe('');
  expect(await code()).toContain('SELECT amount FROM t');
});

test('Explain draws the plan, with changelog modes', async () => {
  await editor.command('View: Toggle Panel Visibility');
  await editor.open('plan.fsql');
  await editor.lens('Explain').click();
  const plan = editor.page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame').locator('.plan');
  await expect.poll(() => plan.innerText().catch(String)).toMatch(/GroupAggregate[^]*\+I \+U[^]*Join/);
});
