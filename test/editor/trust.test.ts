import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json';
import { BARE } from '../support/doctor';
import { newFolder } from '../support/folders';
import { sampleOf } from '../support/matrix';
import { MAIN, mainClass, pom } from '../support/poms';
import { processTree } from '../support/processTable';
import { ARTICLE } from '../support/scripts';
import { openEditor } from './support/editor';

/** A Maven that only leaves a file in the project. */
const telling = (name, trace) => ({ [name]: `#!/bin/sh\necho > ${trace}\n`, [`${name}.cmd`]: `@echo.> ${trace}\r\n` });
const chosenMaven = newFolder(telling('bin/mvn', 'chosen-maven-ran'));
chmodSync(path.join(chosenMaven, 'bin', 'mvn'), 0o755);

const FILES = {
  ...telling('mvnw', 'wrapper-ran'),
  '.vscode/settings.json': JSON.stringify({
    'lakelab.maven.path': chosenMaven,
    'lakelab.clusters': { theirs: { url: 'http://127.0.0.1:1' } },
  }),
  'pom.xml': pom('app', { dependencies: BARE }),
  [MAIN]: mainClass(`TableEnvironment.create(null).executeSql("CREATE CATALOG p WITH ('type' = 'paimon')");`, [
    'org.apache.flink.table.api.*',
  ]),
  'article.sql': `${ARTICLE}\nSET 'state.savepoints.dir' = 'file://tmp/savepoints';`,
};

const SQL_COMMANDS = ['Run Embedded Flink', 'Resume Streaming Jobs', 'Start Service', 'Check My Setup', 'Add Cluster'];
const ALL_COMMANDS = [
  ...SQL_COMMANDS,
  ...['Run Statement', 'Explain Statement', 'Debug Embedded Flink', 'Start Source Tour', 'Reset Service'],
  ...['Reset Warehouse', 'Open Paimon/Flink Class', 'Search Paimon/Flink Sources'],
];

let editor;
beforeAll(async () => void (editor = await openEditor(FILES, { isTrusted: false })));
afterAll(() => editor?.close());

const traces = () =>
  ['chosen-maven-ran', 'wrapper-ran', '.lakelab', 'target'].filter((name) =>
    existsSync(path.join(editor.workspace, name)),
  );

async function expectRefusal(command) {
  await editor.command(`Lakelab: ${command}`);
  await expect.poll(() => editor.textOf('.notification-list-item-message')).toContain('Restricted Mode');
  await editor.command('Notifications: Clear All Notifications');
  await expect.poll(() => editor.textOf('.notification-list-item-message')).toBe('');
}

test('each setting that steers a program, or says where SQL goes, is restricted', () => {
  const settings = [manifest.contributes.configuration].flat().flatMap(({ properties }) => Object.keys(properties));
  expect(manifest.capabilities.untrustedWorkspaces.restrictedConfigurations).toEqual(
    expect.arrayContaining(settings.filter((name) => /^lakelab\.(java|maven|clusters|services)\b/.test(name))),
  );
});

test('in an untrusted workspace, the text of a pom and of a script is checked', async () => {
  await editor.open('pom.xml');
  await editor.command('View: Focus Problems');
  await expect.poll(() => editor.textOf('.marker-message')).toContain('Hadoop is missing');
  await editor.open('article.sql');
  await expect.poll(() => editor.textOf('.marker-message')).toContain('two slashes');
});

test.each(sampleOf(ALL_COMMANDS, ...SQL_COMMANDS))('%s is refused', expectRefusal);

test("the workspace's cluster is not offered", async () => {
  await editor.command('Lakelab: Choose Where to Run');
  await expect.poll(() => editor.textOf('.quick-input-list')).toContain('Embedded');
  expect(await editor.textOf('.quick-input-list')).not.toContain('theirs');
  await editor.page.keyboard.press('Escape');
});

test('a main is refused', async () => {
  await editor.open(path.basename(MAIN));
  await expectRefusal('Run Embedded Flink');
});

test("nothing has run, and the workspace's Maven does once it is trusted", async () => {
  expect((await processTree(process.pid)).filter(({ command }) => /\bjavac?(\.exe)?"? -/.test(command))).toEqual([]);
  expect(traces()).toEqual([]);
  await editor.command('Workspaces: Manage Workspace Trust');
  await editor.page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await expect.poll(traces).toEqual(['chosen-maven-ran']);
});
