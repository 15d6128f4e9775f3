import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { parseMavenFacts } from '../../server/setup/mavenFacts';
import { folderName, libraryFile, writeOnce } from '../../server/sources/libraryFiles';
import { lakelab } from '../support/cli';
import { newFolder, writeFiles } from '../support/folders';
import { startMirror } from '../support/mirror';
import { settingsXml } from '../support/poms';

const setup = (cache, ...args) => lakelab(newFolder(), ['setup', ...args], { env: { LAKELAB_CACHE: cache } });
const withSettings = (xml) => ['--maven-settings', path.join(newFolder({ 'settings.xml': xml }), 'settings.xml')];

test('it reports the JDK, Maven and the mirror, with no password and no download', async () => {
  const { url, requests, localRepository } = await startMirror((_, response) => response.writeHead(404).end());
  const settings = settingsXml({ localRepository, mirror: url.replace('//', '//me:hunter@2@') });
  const { stdout, stderr, exitCode } = await setup(newFolder(), '--json', ...withSettings(settings));
  const { jdks, maven } = JSON.parse(stdout);
  expect(exitCode).toBe(0);
  expect(jdks.filter(({ isUsed }) => isUsed)).toHaveLength(1);
  expect(maven).toMatchObject({ version: expect.stringMatching(/^\d+\.\d+/), localRepository, mirror: { url } });
  expect(stdout + stderr).not.toContain('hunter');
  expect(requests).toEqual([]);
});

test.each(['https://token@example.com/m', 'https://example.com/m?key=token'])('%s loses its token', (url) => {
  const log = `[DEBUG] Using mirror ours (${url}) for central (https://example.org/maven2).`;
  expect(parseMavenFacts(log).mirror).toEqual({ id: 'ours', url: 'https://example.com/m' });
});

test('a broken settings.xml is named, and not quoted', async () => {
  const broken = '<settings><servers><server><password>hunter2</pasword></server></servers></settings>';
  const { stdout, exitCode } = await setup(newFolder(), ...withSettings(broken));
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/^Lakelab cannot run yet\.\n.*settings\.xml/);
  expect(stdout).not.toContain('hunter2');
});

test('it tells of a wrong JDK and a wrong Maven at once', async () => {
  const { stdout, exitCode } = await setup(newFolder(), '--json', '--java-home', newFolder(), '--maven', newFolder());
  expect(exitCode).toBe(2);
  expect(JSON.parse(stdout).problems.map(({ code }) => code)).toEqual(['missing-jdk', 'missing-maven']);
});

test("clearing needs a yes, and leaves what is not Lakelab's", async () => {
  const cache = new Cache(newFolder({ 'downloads/mine.jar': 'mine', 'archives/2024/notes.txt': 'mine' }));
  const archive = await cache.get({ kind: 'archives', key: 1 }, silentTask(), async (folder) => {
    writeFiles(folder, { 'classes.jsa': Buffer.alloc(5000) });
    return { value: path.join(folder, 'classes.jsa') };
  });
  const source = libraryFile(cache, folderName('paimon 2.0.0', 1), 'org/A.java');
  await writeOnce(source, Buffer.alloc(3000));

  expect(await setup(cache.root, '--clear-caches')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect([archive, source].map(existsSync)).toEqual([true, true]);

  const { stdout } = await setup(cache.root, '--clear-caches', '--yes', '--json');
  expect(JSON.parse(stdout).freed).toBeGreaterThan(8000);
  const left = readdirSync(cache.root, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  expect(left.map(({ name }) => name).sort()).toEqual(['mine.jar', 'notes.txt']);
});
