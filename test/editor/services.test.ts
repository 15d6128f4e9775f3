import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { KAFKA, topicTable } from '../support/labs';
import { STREAMING, TICKS } from '../support/scripts';
import { openEditor } from './support/editor';

const FILES = {
  'feed.sql': `${KAFKA}${topicTable('topic')}${STREAMING}${TICKS}INSERT INTO topic SELECT n FROM ticks;\n`,
};

let editor;
beforeAll(async () => {
  editor = await openEditor(FILES, { settings: { 'lakelab.sql.checkWithFlink': false } });
});
afterEach(() => editor.screenshot('services-end'));
afterAll(() => editor?.close());

const row = (text) => editor.page.locator('.part.sidebar .monaco-list-row', { hasText: text }).first();
const sidebar = () => editor.textOf('.part.sidebar');

async function press(text, button) {
  await row(text).hover();
  await row(text).getByRole('button', { name: button }).click();
}

test('a script starts Kafka, its job shows its health, and it resumes after Kafka was stopped', async () => {
  await editor.open('feed.sql');
  await editor.command('Focus on Services View');
  await editor.page.locator('.pane-header', { hasText: 'Learn' }).click();
  await editor.lens('Run File').click();
  await expect.poll(sidebar).toMatch(/Kafka 4.1.1\s*127\.0\.0\.1:\d+/);
  await expect.poll(sidebar).toMatch(/Records a second: [1-9][^]*Back pressure: \d+%[^]*Checkpoints: [1-9]/);
  await row('numbers').click();
  await expect.poll(async () => (await editor.rows())[0]?.at(-1)).toMatch(/^\{"n":\d+\}$/);
  await editor.screenshot('services-running');

  await press('Kafka', 'Stop Service');
  await editor.results.getByText('Kafka was stopped').waitFor();
  await row('INSERT INTO topic').hover();
  await editor.screenshot('services-stopped');
  await press('INSERT INTO topic', 'Resume');
  await expect.poll(sidebar).toMatch(/Records a second: [1-9]/);

  await press('Kafka', 'Show Service Log');
  await editor.page.locator('.tab.active', { hasText: 'service.log' }).waitFor();
  await press('Kafka', 'Reset Service');
  await editor.page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect.poll(sidebar).toMatch(/Kafka 4.1.1\s*stopped\s*Fluss/);
});
