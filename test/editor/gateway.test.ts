import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeFiles } from '../support/folders';
import { forward, serve, startCluster } from '../support/realCluster';
import { STREAMING, TICKS } from '../support/scripts';
import { openEditor } from './support/editor';

const FILES = {
  'job.sql': `${STREAMING}${TICKS}CREATE TEMPORARY TABLE sink (n BIGINT) WITH ('connector' = 'blackhole');
SELECT 9223372036854775807 AS id, '湖仓' AS name;
INSERT INTO sink SELECT n FROM ticks;
`,
};
const settings = { 'lakelab.sql.checkWithFlink': false, 'lakelab.engine.startOnOpen': false, 'editor.wordWrap': 'on' };

let editor, cluster;
beforeAll(async () => {
  await Promise.all([
    openEditor(FILES, { settings }).then((opened) => (editor = opened)),
    startCluster().then((started) => (cluster = started)),
  ]);
});
afterAll(() => Promise.all([editor?.close(), cluster?.stop()]));

async function answer(prompt, text) {
  await expect.poll(() => editor.textOf('.quick-input-message')).toContain(prompt);
  await editor.page.locator('.quick-input-box input').fill(text);
  await editor.screenshot(`cluster-asks-${prompt.replace(/\W+/g, '-')}`);
  await editor.page.keyboard.press('Enter');
}

test('a file runs on a cluster that is added for it, and its token goes nowhere else', async () => {
  const { page, lens, textOf } = editor;
  const guarded = await serve((request) =>
    request.headers.authorization === 'Bearer hunter22'
      ? forward(request, cluster.url)
      : new Response('', { status: 401 }),
  );
  await editor.open('job.sql');
  await lens('Embedded').click();
  await editor.pick('Add Cluster');
  await answer('SQL Gateway', cluster.webUi);
  await answer('Check the port', guarded.url);
  await editor.pick('Token');
  await answer('secret storage', 'hunter22');
  await answer('Flink 2.2.0 answers', 'staging');
  await answer('stands for', '');

  await expect.poll(() => textOf('.statusbar')).toContain('Cluster: staging');
  await lens('Run on staging').first().waitFor();
  await lens('Run File').click();
  await expect.poll(editor.rows).toEqual([['9223372036854775807', '湖仓']]);
  expect(await editor.results.locator('.place').innerText()).toBe('job.sql:5 on staging');
  await editor.command('Focus on Jobs View');
  const job = page.locator('.part.sidebar .monaco-list-row', { hasText: 'INSERT INTO sink' });
  await expect.poll(() => job.innerText()).toContain('staging · job.sql:6');
  await job.hover();
  await editor.screenshot('cluster-run');
  await job.getByLabel('Stop Job').click();
  await expect
    .poll(async () => (await cluster.jobs()).map(({ status }) => status).sort())
    .toEqual(['CANCELED', 'FINISHED']);

  // The workspace gives the name another address.
  const other = await serve(() => new Response('', { status: 401 }));
  writeFiles(editor.workspace, {
    '.vscode/settings.json': JSON.stringify({ 'lakelab.clusters': { staging: { url: other.url } } }),
  });
  await lens('Embedded').click();
  await editor.screenshot('cluster-choice');
  await editor.pick('staging');
  await lens('Run on staging').first().click();
  await editor.results.getByRole('button', { name: 'Set Cluster Credentials' }).click();
  await editor.screenshot('cluster-credentials');
  await editor.pick('User and password');
  await answer('user name', 'ada');
  await answer('secret storage', 'hunter23');

  await editor.command('Lakelab: Open as Notebook');
  await expect.poll(() => textOf('.cell-statusbar-container')).toContain('Cluster: staging');
  expect(await textOf('.statusbar')).toContain('Cluster: staging');
  await editor.command('Notebook: Run All');
  await expect
    .poll(() => other.requests.map(({ headers }) => headers.authorization))
    .toEqual([undefined, `Basic ${btoa('ada:hunter23')}`]);
  await editor.screenshot('cluster-notebook');
});
