import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { mainClass } from '../support/poms';
import { ARTICLE } from '../support/scripts';
import { openEditor } from './support/editor';

const LOG = `12:00:01.000 INFO MergeTreeWriter - Flushing
java.lang.IllegalStateException: for the test
\tat org.apache.paimon.flink.sink.CommitterOperator.commitUpToCheckpoint(CommitterOperator.java:205)
\tat org.apache.flink.table.planner.delegation.PlannerBase.translate(PlannerBase.scala:180)
\tat demo.Main.main(Main.java:4)
\tat com.example.Absent.run(Absent.java:1)
`;

let editor;
beforeAll(async () => {
  editor = await openEditor({ 'job.log': LOG, 'article.sql': ARTICLE, 'Main.java': mainClass('    int here;') });
  await editor.open('job.log');
  // The extension is there once its links are.
  await editor.page.locator('.detected-link').first().waitFor();
});
afterEach(({ task }) => editor.screenshot(task.name.replace(/\W+/g, '-')));
afterAll(() => editor?.close());

const PATIENT = { timeout: 240_000 };
const tab = () => editor.textOf('.tab.active');
const status = () => editor.textOf('.statusbar');
const choices = () => editor.page.locator('.quick-input-list .monaco-list-row').allInnerTexts();
const press = (key) => editor.page.keyboard.press(key);
const type = (text) => editor.page.locator('.quick-input-box input').fill(text);

/** A copy with nothing selected takes the line that the cursor is on. */
async function cursorLine() {
  await press('ControlOrMeta+C');
  return editor.page.evaluate(() => navigator.clipboard.readText());
}

async function openClass(typed, first) {
  await editor.command('Open Paimon/Flink Class');
  await editor.page.getByPlaceholder('A class, such as').fill(typed);
  await expect.poll(async () => (await choices())[0], PATIENT).toContain(first);
  await editor.screenshot('class-picker');
  await press('Enter');
  await expect.poll(tab, PATIENT).toContain(first);
}

async function follow(text) {
  await editor.open('job.log');
  // Under the pointer, the editor draws a link anew, which a locator's click takes for a moving target.
  await editor.page.locator('.detected-link', { hasText: text }).first().click({ force: true });
  await editor.command('Open Link');
}

test('a class opens by its humps, at a method, read-only and with no engine', async () => {
  await openClass('FSCommitI#tryCommitOnce', 'FileStoreCommitImpl');
  await expect.poll(cursorLine).toContain(' tryCommitOnce(');
  await expect.poll(status).toContain('paimon-core 2.0.0');
  await editor.page.keyboard.type('x');
  await expect.poll(() => editor.textOf('.monaco-editor-overlaymessage')).toContain('read-only');
  expect(await editor.lens('Run').count()).toBe(0);
  expect(await status()).not.toContain('Lakelab:');
});

test('library source has an outline, and its types lead to their definitions', async () => {
  await editor.command('Go to Symbol in Editor...');
  await editor.pick('@snapshotManager', 'SnapshotManager');
  await expect.poll(cursorLine).toContain('private final SnapshotManager snapshotManager;');
  await press('ArrowLeft');
  await press('ArrowLeft');
  await press('F12');
  await expect.poll(tab, PATIENT).toContain('SnapshotManager.java');
  await expect.poll(cursorLine).toContain('public class SnapshotManager');
});

test("Paimon's and Flink's classes are offered before those of other jars", async () => {
  await editor.command('Open Paimon/Flink Class');
  await editor.page.getByPlaceholder('A class, such as').waitFor();
  await type('FileSt');
  await expect.poll(async () => (await choices())[0]).toContain('FileStore');
  expect((await choices()).slice(0, 8).filter((row) => !row.includes('org.apache.paimon'))).toEqual([]);
  await editor.screenshot('class-picker-order');
  await press('Escape');
});

test('a frame opens its line in a class that may have to be decompiled', async () => {
  await follow('CommitterOperator');
  await expect.poll(tab, PATIENT).toContain('CommitterOperator.java');
  await expect.poll(cursorLine).toContain('committables.isEmpty()');
});

test('a relocated class says that it is decompiled', async () => {
  await openClass('paimon.guava.Lists', 'Lists');
  expect(await tab()).toContain('(decompiled)');
  await expect.poll(status).toContain('paimon-flink-2.2 2.0.0, decompiled');
});

test("a log links to a logger's class, to Scala and to the user's own code", async () => {
  await follow('MergeTreeWriter');
  await expect.poll(tab).toContain('MergeTreeWriter.java');
  await follow('PlannerBase');
  await expect.poll(tab, PATIENT).toContain('PlannerBase.scala');
  await expect.poll(status).toContain('Ln 180,');
  await editor.screenshot('scala-source');
  await follow('Main');
  await expect.poll(tab).toContain('Main.java');
  await expect.poll(cursorLine).toContain('int here;');
  await follow('Absent');
  await expect.poll(() => editor.textOf('.notification-list-item-message')).toContain('is not on the classpath');
});

test('text search covers the sources of Paimon and Flink', async () => {
  await editor.command('Search Paimon/Flink Sources');
  await expect.poll(tab, PATIENT).toContain('Search');
  await editor.page.keyboard.type('public class MiniCluster ');
  await press('Enter');
  await expect.poll(() => editor.textOf('.search-editor .view-lines')).toContain('MiniCluster.java');
  await press('ControlOrMeta+A');
  await editor.page.keyboard.type('public class MergeTreeWriter');
  await press('Enter');
  await expect.poll(() => editor.textOf('.search-editor .view-lines')).toContain('MergeTreeWriter.java');
  expect(await editor.textOf('.search-editor .view-lines')).toContain('1 result - 1 file');
});

test('a class name in the terminal is a link', async () => {
  await editor.command('Terminal: Create New Terminal');
  await expect.poll(() => editor.textOf('.xterm-rows')).toMatch(/[$#>%]/);
  await editor.page.keyboard.type('clear; echo org.apache.paimon.mergetree.Levels\n');
  const printed = editor.page.locator('.xterm-rows > div', { hasText: /^org\.apache\.paimon\.mergetree\.Levels/ });
  const { x, y, height } = await printed.boundingBox();
  await editor.page.mouse.move(x + 40, y + height / 2, { steps: 3 });
  await expect.poll(() => editor.textOf('.monaco-hover')).toContain('Open Levels');
  await printed.click({ position: { x: 40, y: height / 2 }, modifiers: ['ControlOrMeta'], force: true });
  await expect.poll(tab).toContain('Levels.java');
});

test("the logger's name in the Paimon log of a run is a link", async () => {
  await editor.open('article.sql');
  await editor.lens('Run File').click();
  await expect.poll(async () => (await editor.rows()).length, PATIENT).toBeGreaterThan(0);
  await editor.command('Show Paimon Log');
  const link = editor.page.locator('.output-view .detected-link').last();
  const logger = await link.innerText();
  await link.click({ modifiers: ['ControlOrMeta'] });
  await expect.poll(() => editor.textOf('.editor-group-container .tab.active'), PATIENT).toContain(`${logger}.java`);
});
