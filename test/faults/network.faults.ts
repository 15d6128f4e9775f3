import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { builtInRuntime } from '../support/lab';
import { serving, startMirror } from '../support/mirror';
import { FLINK_CORE, MAIN, mainClass, pom } from '../support/poms';
import { ARTICLE } from '../support/scripts';

const newProject = () =>
  newFolder({ 'pom.xml': pom('app', { dependencies: [FLINK_CORE] }), [MAIN]: mainClass('System.out.print("ran");') });
const runMain = (project, mirror) => run(project, [MAIN, '--maven-settings', mirror.settings]);

/** The user's own, which is only read. */
let filledRepository;
beforeAll(async () => {
  // Fetches the plugins that a project needs.
  expect(await run(newProject(), [MAIN])).toMatchObject({ output: 'ran' });
  const { file } = (await builtInRuntime()).artifacts.find(({ name }) => name === 'flink-core');
  filledRepository = file.slice(0, file.lastIndexOf(path.join('org', 'apache', 'flink')));
});

test('with no network, the first run says so, and once the jars are there nothing needs it, not even a new cache', async () => {
  const [gone, mirror] = [await startMirror(), await startMirror(serving(filledRepository))];
  const folder = newFolder({ 'a.sql': ARTICLE });
  const runWith = ({ settings }) =>
    run(folder, ['a.sql', '--reset', '--maven-settings', settings], { env: { LAKELAB_CACHE: newFolder() } });
  gone.stop();
  expect(await runWith(gone)).toMatchObject({
    error: { code: 'download-failed', message: expect.stringMatching(/our-mirror.*network/) },
    exitCode: 2,
  });
  expect(await runWith(mirror)).toMatchObject({ error: undefined, rows: [['1', 'a']] });
  mirror.stop();
  expect(await runWith(mirror)).toMatchObject({ error: undefined, rows: [['1', 'a']] });
});

test('a mirror that has no checksums is used', async () => {
  const sound = serving(filledRepository);
  const mirror = await startMirror((request, response) =>
    /\.(sha\d+|md5)$/.test(request.url) ? response.writeHead(404).end() : sound(request, response),
  );
  expect(await runMain(newProject(), mirror)).toMatchObject({ error: undefined, output: 'ran' });
});

const loginPage = (_, response) => response.end('<!DOCTYPE html><html><body>Sign in to this network<br></body></html>');

async function cutOff(request, response) {
  const content = await readFile(path.join(filledRepository, request.url));
  response.writeHead(200, { 'content-length': content.length });
  response.write(content.subarray(0, content.length >> 1), () => response.destroy());
}

test.each([
  ['a login page for every file', /./, loginPage],
  ['a login page for one jar', /flink-core-2[\d.]+jar/, loginPage],
  ['half of one jar', /flink-core-2[\d.]+jar$/, cutOff],
])('a mirror that gives %s is named, and leaves nothing broken behind', async (_, spoilt, answer) => {
  const sound = serving(filledRepository);
  const mirror = await startMirror((request, response) =>
    (spoilt.test(request.url) ? answer : sound)(request, response),
  );
  const project = newProject();
  expect(await runMain(project, mirror)).toMatchObject({
    error: { code: 'download-failed', message: expect.stringContaining('our-mirror') },
  });
  mirror.answer = sound;
  expect(await runMain(project, mirror)).toMatchObject({ error: undefined, output: 'ran' });
});
