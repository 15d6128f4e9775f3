import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { lakelab, run } from '../support/cli';
import { BARE, COMPLETE, flink, PAIMON, without } from '../support/doctor';
import { newFolder } from '../support/folders';
import { startLanguageServer } from '../support/languageServer';
import { firstOf, fullRunTest } from '../support/matrix';
import { pom, settingsXml } from '../support/poms';
import { ARTICLE } from '../support/scripts';

async function check(cwd, ...args) {
  const { exitCode, stdout, stderr } = await lakelab(cwd, ['check', '--json', ...args]);
  const findings = JSON.parse(stdout);
  return { exitCode, stderr, findings, verdicts: findings.map(({ severity, code }) => `${severity} ${code}`) };
}

const BARE_VERDICTS = ['error missing-hadoop', 'warning missing-log4j1-api', 'error missing-connector-files'];

/** `app` has Flink only through `lib`, which has never been built. */
const reactor = (inLib, inApp) => ({
  'pom.xml': pom('top', { modules: ['lib', 'app'] }),
  'lib/pom.xml': pom('lib', { parent: 'top', dependencies: inLib }),
  'lib/src/main/java/Util.java': 'class Util {}',
  'app/pom.xml': pom('app', { parent: 'top', dependencies: ['demo:lib:1', ...inApp] }),
});

test('both layers give the bare pom the same three findings, with their places', async () => {
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies: BARE }) });
  const confirmed = await check(cwd, 'pom.xml');
  expect(confirmed).toMatchObject({ exitCode: 1, verdicts: BARE_VERDICTS });
  expect(confirmed.findings[0]).toEqual({
    file: path.join(cwd, 'pom.xml'),
    line: 9,
    column: 53,
    severity: 'error',
    code: 'missing-hadoop',
    message: expect.stringContaining('org.apache.hadoop.conf.Configuration'),
  });
  expect((await check(cwd, '--instant')).findings).toEqual(confirmed.findings);
});

fullRunTest('Maven disproves a guess, through a module that was never built', async () => {
  const cwd = newFolder(reactor(without(COMPLETE, 'paimon'), [PAIMON]));
  expect((await check(cwd, '--instant')).verdicts).toContain('warning missing-hadoop');
  expect(await check(cwd)).toMatchObject({ exitCode: 0, verdicts: [] });
});

test('Maven finds what the text cannot, and --fix mends it', async () => {
  const cwd = newFolder(reactor(BARE, []));
  expect((await check(cwd, '--instant')).verdicts).toEqual([]);
  expect((await check(cwd)).verdicts).toEqual(BARE_VERDICTS);
  expect(await check(cwd, '--fix')).toMatchObject({ exitCode: 0, verdicts: [] });
  expect(readFileSync(path.join(cwd, 'lib/pom.xml'), 'utf8')).toBe(reactor(BARE, [])['lib/pom.xml']);
});

fullRunTest('a version that does not resolve gives way to the next that fits', async () => {
  const dependencies = ['org.apache.paimon:paimon-flink-1.20:2.0.99', ...without(COMPLETE, 'paimon')];
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies }) });
  expect(await check(cwd, '--fix')).toMatchObject({ exitCode: 0, verdicts: [] });
  expect(readFileSync(path.join(cwd, 'pom.xml'), 'utf8')).toBe(pom('app', { dependencies: COMPLETE }));
});

test('a pom that Maven refuses has that finding, at its line', async () => {
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies: [...COMPLETE, 'junit:junit'] }) });
  const { findings } = await check(cwd);
  expect(findings).toMatchObject([
    { code: 'invalid-pom', line: 9 + COMPLETE.length, message: expect.stringContaining('version') },
  ]);
});

test('with no repository to reach, the text is still checked, and it says so', async () => {
  const settings = settingsXml({ localRepository: newFolder(), mirror: pathToFileURL(newFolder()).href });
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies: BARE }), 'settings.xml': settings });
  const { verdicts, stderr } = await check(cwd, '--maven-settings', 'settings.xml');
  expect(verdicts).toEqual(BARE_VERDICTS);
  expect(stderr).toContain('Checked only the text');
});

test('a run that fails for its pom gives the cause, and its trace explains itself', async () => {
  const dependencies = [...without(COMPLETE, 'files'), flink('connector-base')];
  const cwd = newFolder({ 'pom.xml': pom('app', { dependencies }), 'a.sql': ARTICLE });
  const { error } = await run(cwd, ['a.sql']);
  expect(error).toMatchObject({
    code: 'missing-connector-files',
    line: 5,
    message: expect.stringContaining('BulkFormat'),
  });
  const { stdout } = await lakelab(cwd, ['explain', '--json'], { input: error.trace });
  expect(JSON.parse(stdout)).toEqual([{ code: 'missing-connector-files', message: expect.any(String) }]);
});

test.each(firstOf(['2.0.0', '2.1.0', '1.3.1']))('a new project on Paimon %s is sound, and runs', async (paimon) => {
  const cwd = newFolder();
  await lakelab(cwd, ['new', '第一 table', '--paimon', paimon]);
  expect((await check(cwd)).verdicts).toEqual([]);
  expect(await run(cwd, ['第一 table/src/main/java/lake/FirstTable.java'])).toMatchObject({
    exitCode: 0,
    output: expect.stringContaining('Hello'),
  });
  expect((await lakelab(cwd, ['new', '第一 table'])).stderr).toContain('has files in it already');
});

test('the language server follows the text, and then has Maven confirm it', async () => {
  const files = reactor(BARE, []);
  const uri = pathToFileURL(path.join(newFolder(files), 'app', 'pom.xml')).href;
  const server = await startLanguageServer();
  onTestFinished(server.stop);
  expect(await server.open(uri, files['app/pom.xml'])).toEqual([]);
  await expect.poll(() => server.latest.get(uri)).toHaveLength(3);
  expect(existsSync(new URL(server.latest.get(uri)[0].codeDescription.href))).toBe(true);
  expect(await server.type(uri, { line: 2, character: 0 }, '<a>')).toMatchObject([{ code: 'invalid-pom' }]);
});
