import { execa } from 'execa';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { fileUri } from '../../server/engine/warehouse';
import { openEditor } from '../editor/support/editor';
import { CLI } from '../support/cli';
import { newFolder } from '../support/folders';
import { ARTICLE } from '../support/scripts';
import { compare, median, timed } from './measure';
import { plainFlink } from './plainFlink';

const READING_MS = 10_000;
const FURTHER = 15;

test('editor', async () => {
  await execa(process.execPath, [CLI, 'warm']);
  const selects = 'SELECT * FROM t;\n'.repeat(FURTHER);
  const plain = await plainFlink();
  const script = (sql) => path.join(newFolder({ 'a.sql': sql.replace('${warehouse}', fileUri(newFolder())) }), 'a.sql');
  const plainCold = await timed(() => plain(script(ARTICLE)));
  const { stdout } = await plain(script(ARTICLE + selects));
  const plainFurther = Array.from(stdout.matchAll(/"elapsedMs":(\d+)/g), ([, ms]) => Number(ms)).slice(-FURTHER);

  const editor = await openEditor({ 'article.sql': ARTICLE });
  /** From a key to the row of the statement with this number. */
  const press = (key, statement) =>
    timed(async () => {
      await editor.page.keyboard.press(key);
      const body = editor.results.locator('body');
      await body.waitFor({ state: 'attached' });
      await body.evaluate(async (page, selector) => {
        while (!page.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 5));
      }, `main:has(#statement-${statement}[aria-selected=true]) [role=gridcell]`);
    });
  await editor.open('article.sql');
  await editor.goToLine(5);
  await sleep(READING_MS);
  compare(
    'Editor: Run to the row, 10 s after opening the file',
    await press('ControlOrMeta+Shift+Enter', 5),
    plainCold,
  );
  const further = [];
  for (let count = 1; count <= FURTHER; count++) {
    await sleep(500);
    further.push(await press('ControlOrMeta+Enter', 5 + count));
  }
  compare('Editor: each further SELECT, key to row', median(further), median(plainFurther));
  await editor.close();
});
