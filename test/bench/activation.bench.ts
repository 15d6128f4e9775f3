import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openEditor, packagedExtension } from '../editor/support/editor';
import { ARTICLE } from '../support/scripts';
import { median, report } from './measure';

const ROUNDS = 5;
/** The editor's own extensions load first, and their time would be counted as ours. */
const SETTLING_MS = 5000;
/** The JVMs of one round would still be starting in the next. */
const NO_JVM = { 'lakelab.engine.startOnOpen': false, 'lakelab.sql.checkWithFlink': false };

/** What the editor itself has measured: loading the code, calling `activate`, and waiting for its end. */
async function activationTimes({ page, command }) {
  await command('Developer: Startup Performance');
  await page.locator('.view-line', { hasText: 'System' }).first().click();
  let row;
  await expect
    .poll(async () => {
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.press('ControlOrMeta+C');
      const text = await page.evaluate('navigator.clipboard.readText()');
      return (row = /lakelab\.lakelab *\| \w+ *\| (\d+) *\| (\d+) *\| (\d+)/.exec(text));
    })
    .toBeTruthy();
  await command('View: Close All Editors');
  await page.locator('.tab').first().waitFor({ state: 'detached' });
  return row.slice(1).map(Number);
}

test('activation', async () => {
  const editor = await openEditor({ 'article.sql': ARTICLE }, { settings: NO_JVM });
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    // Each reload has a new extension host.
    if (round > 0) await Promise.all([editor.page.waitForEvent('load'), editor.command('Developer: Reload Window')]);
    await editor.page.locator('.explorer-folders-view').waitFor();
    await setTimeout(SETTLING_MS);
    await editor.open('article.sql');
    await editor.lens('Run File').waitFor();
    rounds.push(await activationTimes(editor));
  }
  await editor.close();
  const totals = rounds.map(([load, call, finish]) => load + call + finish);
  report('Activation: loading the code', `${median(rounds.map(([load]) => load))} ms`);
  report('Activation: calling activate', `${median(rounds.map(([, call]) => call))} ms`);
  report('Activation: in all', `${median(totals)} ms, from ${Math.min(...totals)} to ${Math.max(...totals)}`);
  report('VSIX', `${(statSync(await packagedExtension()).size / 1e6).toFixed(2)} MB`);
});
