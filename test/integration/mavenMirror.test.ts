import { rmSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { run, startRun } from '../support/cli';
import { newFolder, writeFiles } from '../support/folders';
import { openLab } from '../support/lab';
import { fullRunTest } from '../support/matrix';
import { serving, startMirror } from '../support/mirror';
import { FLINK_CORE, MAIN, mainClass, pom } from '../support/poms';

const CORE_JAR = path.join('org', 'apache', 'flink', 'flink-core', '2.2.0', 'flink-core-2.2.0.jar');
const printing = (text) => ({ [MAIN]: mainClass(`System.out.print("${text}");`) });
const newProject = () => newFolder({ 'pom.xml': pom('app', { dependencies: [FLINK_CORE] }), ...printing('first') });

function resolve(workspace, mavenSettings, task = silentTask()) {
  const source = { language: 'java', file: path.join(workspace, MAIN), text: '', workspace };
  return openLab({ mavenSettings }).lab.runtimeFor(source, task);
}

/** The user's own, which is only read. */
let filledRepository;
beforeAll(async () => {
  const { artifacts } = await resolve(newProject());
  filledRepository = artifacts.find(({ name }) => name === 'flink-core').file.slice(0, -CORE_JAR.length);
});

test('a mirror that fails is named, and once mended it is used, with progress, and then not needed', async () => {
  const mirror = await startMirror((_, response) => response.writeHead(403).end());
  const project = newProject();
  const runMain = () => run(project, [MAIN, '--maven-settings', mirror.settings]);
  expect(await runMain()).toMatchObject({
    error: { code: 'download-failed', message: expect.stringMatching(/"our-mirror".*403.*settings\.xml/) },
    exitCode: 2,
  });

  mirror.answer = (_, response) => response.writeHead(404).end();
  expect((await runMain()).error).toMatchObject({
    code: 'artifact-not-found',
    message: expect.stringContaining('mirror'),
  });

  mirror.answer = serving(filledRepository);
  const progress = [];
  const { artifacts } = await resolve(project, mirror.settings, {
    ...silentTask(),
    report: (text) => progress.push(text),
  });
  expect(artifacts.map(({ file }) => file)).toContain(path.join(mirror.localRepository, CORE_JAR));
  expect(progress).toContainEqual(expect.stringMatching(/^Downloading flink-core-2\.2\.0\.jar \(\d+ MB so far\)$/));

  mirror.stop();
  writeFiles(project, printing('offline'));
  expect(await runMain()).toMatchObject({ error: undefined, output: 'offline' });
});

fullRunTest('a broken jar is named, and is fetched again once deleted', async () => {
  const mirror = await startMirror(serving(filledRepository));
  const project = newProject();
  const runMain = () => run(project, [MAIN, '--maven-settings', mirror.settings]);
  await resolve(project, mirror.settings);
  const jar = path.join(mirror.localRepository, CORE_JAR);
  truncateSync(jar, 10_000);
  const named = { error: { code: 'broken-jar', message: expect.stringContaining(jar) }, exitCode: 2 };
  expect(await runMain()).toMatchObject(named);

  // Now the compiler is the first to meet it.
  writeFiles(project, printing('second'));
  expect(await runMain()).toMatchObject(named);

  rmSync(jar);
  expect(await runMain()).toMatchObject({ error: undefined, output: 'second' });
});

// In these two Maven waits for an answer that never comes, so its connection closes only when its JVM is gone.

test('cancelling a download ends Maven', async () => {
  const mirror = await startMirror(() => undefined);
  const stop = new AbortController();
  const resolving = resolve(newProject(), mirror.settings, silentTask(stop.signal));
  await expect.poll(() => mirror.requests.length).toBeGreaterThan(0);
  stop.abort();
  await expect(resolving).rejects.toMatchObject({ name: 'AbortError' });
  await expect.poll(() => mirror.requests.every(({ socket }) => socket.destroyed)).toBe(true);
});

test('killing the command line during a download ends Maven', async () => {
  const mirror = await startMirror(() => undefined);
  const { process } = startRun(newProject(), [MAIN, '--maven-settings', mirror.settings]);
  await expect.poll(() => mirror.requests.length).toBeGreaterThan(0);
  process.kill('SIGKILL');
  await expect.poll(() => mirror.requests.every(({ socket }) => socket.destroyed)).toBe(true);
});
