import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CATALOG } from '../support/scripts';
import { openEditor } from './support/editor';

const SCRIPT = `${CATALOG}CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v STRING) WITH ('bucket' = '1');
INSERT INTO t VALUES (1, '<b>a</b>'), (4, 'a'), (9, 'a');
CALL sys.create_tag('default.t', 'first', 1);
INSERT INTO t VALUES (1, 'b'), (5, 'b');
ALTER TABLE t ADD note STRING;
CALL sys.compact(\`table\` => 'default.t');
INSERT INTO t VALUES (1, 'c', 'x'), (3, 'c', 'y');
`;

const ICEBERG = `CREATE CATALOG ice WITH ('type' = 'iceberg', 'catalog-impl' = 'org.apache.iceberg.jdbc.JdbcCatalog',
  'uri' = 'jdbc:sqlite:catalog.db', 'warehouse' = '\${warehouse}/iceberg');
CREATE DATABASE ice.web;
CREATE TABLE ice.web.clicks (id INT) WITH ('location' = '\${warehouse}/iceberg/web/clicks-${'5f'.repeat(16)}');
INSERT INTO ice.web.clicks VALUES (1);
INSERT INTO ice.web.clicks VALUES (2);
`;

let editor;
beforeAll(async () => void (editor = await openEditor({ 'a.sql': SCRIPT, 'ice.sql': ICEBERG })));
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const inFront = () =>
  editor.page.frameLocator('iframe.webview.ready:not([src*="purpose="]):visible').frameLocator('#active-frame');
const textIn = (selector) => () =>
  inFront()
    .locator(selector)
    .allTextContents()
    .then((texts) => texts.join(' | '), String);
const showTab = (name) => inFront().getByRole('tab', { name }).click();
const inView = (text) =>
  editor.page.locator('[role=tree][aria-label=Tables] .monaco-list-row', { hasText: text }).last();

test('a write says what it did, and links to the table', async () => {
  await editor.open('a.sql');
  await editor.lens('Run File').click();
  await expect
    .poll(() => editor.results.locator('.statements').innerText(), { timeout: 280_000 })
    .toMatch(/2 files became 1[^]*snapshot 4/);
  await editor.results.getByRole('option').last().click();
  await editor.results.getByRole('button', { name: 'snapshot 4, APPEND: 1 file added at level 0' }).click();
  await expect.poll(textIn('[role=option]')).toMatch(/4APPEND.*3COMPACT added note STRING.*2APPEND.*1APPEND first/);
  await expect.poll(textIn('.graph .chip.removed, .graph .chip.gone')).toContain('DELETE');
});

test('the keyboard moves through time in the LSM tree, in every theme', async () => {
  await showTab('LSM Tree');
  await expect.poll(textIn('.lsm .chip')).toBe('1 … 3 · 2 rows | 1 … 9 · 4 rows');
  await inFront().getByRole('slider').press('ArrowLeft');
  await expect.poll(textIn('.lsm .removed')).toBe('1 … 5 · 2 rows | 1 … 9 · 3 rows');
  await expect.poll(textIn('.sizes .count:not(:empty)')).toBe('2 → 1');
  for (const theme of ['Dark High Contrast', 'Dark Modern']) {
    await editor.screenshot(`lsm-before-${theme}`);
    await editor.command('Preferences: Color Theme');
    await editor.pick(theme);
    await inFront()
      .locator(theme.includes('High') ? 'body.vscode-high-contrast' : 'body.vscode-dark')
      .waitFor();
  }
});

test('any two snapshots are compared', async () => {
  await showTab('Difference');
  await inFront().getByRole('listbox').press('Home');
  await inFront().getByRole('combobox').selectOption('1');
  await expect.poll(textIn('.controls span')).toBe('2 files new, 1 removed, 0 kept');
  await expect.poll(textIn('.changes')).toContain('added note STRING');
});

test("a file opens decoded, with its contents as text, and leads to a key's versions", async () => {
  await inFront().locator('.changes .removed').click();
  await expect.poll(textIn('[role=gridcell]')).toContain('1 | 0 | +I | 1 | <b>a</b>');
  await editor.screenshot('data-file');
  await inFront().getByRole('gridcell').first().dblclick();
  await expect.poll(textIn('[role=gridcell]')).toMatch(/^wins \| \d \| \+I \| 1 \| c .* superseded/);
});

test('the view follows the disk, and queries a tag', async () => {
  await editor.command('Lakelab: Focus on Tables View');
  await inView(/^t$/).locator('.monaco-tl-twistie').click();
  await inView('Tags').click();
  // A button must know its row while a job writes in the warehouse.
  const noise = path.join(editor.workspace, '.lakelab', 'warehouse', 'noise.tmp');
  const writing = setInterval(() => writeFileSync(noise, 'x'), 50);
  onTestFinished(() => clearInterval(writing));
  await inView('first').hover();
  await inView('first').getByLabel('Query at This Snapshot').click({ delay: 700 });
  await expect.poll(editor.rows).toHaveLength(3);
  await editor.open('a.sql');
  await editor.goToLine(9);
  await editor.command('Lakelab: Run Statement');
  await expect.poll(() => inView('Snapshots').innerText()).toMatch(/Snapshots\s*5/);
});

test("an Iceberg table of a JDBC catalog has its page, its rows and its name, though its folder's is longer", async () => {
  await editor.open('ice.sql');
  await editor.command('Lakelab: Run Embedded Flink');
  await expect
    .poll(() => editor.results.locator('.statements').innerText(), { timeout: 120_000 })
    .toMatch(/clicks: snapshot[^]*clicks: snapshot/);
  await inView(/^t$/).locator('.monaco-tl-twistie').click();
  const clicks = inView(/^clicks\s*Iceberg$/);
  const press = async (button) => (await clicks.hover(), clicks.getByLabel(button).click());

  await press('Insert Table Name');
  await expect.poll(() => editor.textOf('.editor-instance .view-line')).toContain('`web`.`clicks`');
  await press('Preview Rows');
  await expect.poll(async () => (await editor.rows()).flat().sort()).toEqual(['1', '2']);
  await clicks.click();
  expect(await editor.page.locator('[role=tree][aria-label=Tables] [aria-level="1"]').count()).toBe(1);
  await expect.poll(textIn('header')).toMatch(/^web\.clicksIceberg · 2 snapshots/);
  await expect.poll(textIn('.sizes figcaption')).toMatch(/^Data: 2 files, \d+ B · smallest \d+ B/);
  await expect.poll(textIn('.sizes li:first-child')).toBe('2< 1 KB');
});

test("the view finds a table where Fluss's tiering puts it, though no script names that folder", async () => {
  const warehouse = path.join(editor.workspace, '.lakelab', 'warehouse');
  cpSync(path.join(warehouse, 'default.db', 't'), path.join(warehouse, 'fluss', 'fluss.db', 'tiered'), {
    recursive: true,
  });
  await inView(/^fluss\s*fluss$/).waitFor();
  await inView(/^tiered$/).click();
  await expect.poll(textIn('header')).toMatch(/^fluss\.tieredPaimon · 5 snapshots/);
});
