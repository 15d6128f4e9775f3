import { zipSync } from 'fflate';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { download, Downloads } from '../../server/sources/downloads';
import { Library } from '../../server/sources/library';
import { decompilerFor } from '../../server/sources/modules';
import { javac } from '../../server/toolchain/javac';
import { newFolder, writeFiles } from '../support/folders';
import { builtInRuntime } from '../support/lab';
import { fullRunTest } from '../support/matrix';
import { serving, startMirror } from '../support/mirror';

const javaOf = (name) => `package demo;
/** Two lines
    of comment. */
public class ${name} {
    static final long WIDE = 1L << 40;
    String greet(String who) {
        String text = "你好 " + who;
        return text.trim();
    }
}
`;
const task = silentTask();
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const linesOf = ({ file }) => readFileSync(file, 'utf8').split('\n');

let usual, repository, jar, decompiler;
beforeAll(async () => {
  const runtime = await builtInRuntime();
  usual = runtime.tools;
  const { file, group } = runtime.artifacts[0];
  repository = path.resolve(file, ...Array(group.split('.').length + 3).fill('..'));
  decompiler = download(decompilerFor(usual.jdk.major));
  await new Downloads(usual).require(decompiler, task);

  const folder = newFolder({ 'A.java': javaOf('A'), 'B.java': javaOf('B') });
  await javac(
    usual,
    { sources: ['A.java', 'B.java'].map((name) => path.join(folder, name)), classpath: [folder], into: folder },
    task,
  );
  const classes = Object.fromEntries(
    ['demo/A.class', 'demo/B.class'].map((name) => [name, readFileSync(path.join(folder, name))]),
  );
  const properties = 'groupId=demo\nartifactId=lib\nversion=1\n';
  const escaping = { '../../../Out.class': classes['demo/A.class'], '../out.jar': '' };
  writeFiles(folder, {
    'lib-1.jar': zipOf({ ...classes, ...escaping, 'META-INF/maven/demo/lib/pom.properties': properties }),
  });
  jar = path.join(folder, 'lib-1.jar');
});

/** An empty cache but for the decompiler, and a function that opens the library as a new window would. */
function newCache(more = {}) {
  const tools = { ...usual, cache: new Cache(newFolder()), ...more };
  cpSync(new Downloads(usual).fileOf(decompiler), new Downloads(tools).fileOf(decompiler));
  return { root: tools.cache.root, open: () => new Library(tools, [{ file: jar }], []) };
}

fullRunTest('a mirror that is down is asked again at once, and one that lacks the jar after a day', async () => {
  let answerForLib = (response) => response.writeHead(500).end();
  const mirror = await startMirror((request, response) =>
    request.url.endsWith('lib-1-sources.jar') ? answerForLib(response) : serving(repository)(request, response),
  );
  const timesAsked = () => mirror.requests.filter(({ url }) => url.endsWith('lib-1-sources.jar')).length;
  const { root, open } = newCache({ mavenSettings: mirror.settings });

  const reports = [];
  const watched = { ...task, report: (text) => reports.push(text) };
  const library = open();
  const [decompiled] = await Promise.all(['demo.A', 'demo.B'].map((name) => library.sourceOf(name, watched)));
  expect(reports.filter((text) => /^(Looking|Decompiling)/.test(text))).toEqual([
    'Looking for sources with Maven',
    'Decompiling A, B',
  ]);
  expect(linesOf(decompiled)[1]).toContain('could not download');
  expect(linesOf(decompiled)[decompiled.shownLine(7) - 1]).toBe('        String text = "你好 " + who;');
  expect(decompiled.compiledLines(decompiled.shownLine(8))).toEqual([8]);
  expect(decompiled.compiledLines(1)).toEqual([]);

  answerForLib = (response) => response.writeHead(404).end();
  const before = timesAsked();
  await open().sourceOf('demo.A', task);
  await open().sourceOf('demo.B', task);
  expect(timesAsked()).toBe(before + 1);

  // B's source is not the one that was compiled: its code is on other lines.
  const sources = { 'demo/A.java': javaOf('A'), 'demo/B.java': `\n\n\n\n${javaOf('B')}`, '../../../Out.java': '' };
  answerForLib = (response) => response.end(zipOf(sources));
  const absence = readdirSync(path.join(root, 'downloads')).find((name) => name.endsWith('.absent'));
  const twoDaysAgo = new Date(Date.now() - 2 * 86_400_000);
  utimesSync(path.join(root, 'downloads', absence), twoDaysAgo, twoDaysAgo);
  const later = open();
  expect(await later.sourceOf('demo.A', task)).toMatchObject({ origin: 'sources', label: 'lib 1' });
  expect((await later.sourceOf('demo.B', task)).origin).toBe('decompiled');
  expect((await later.sourceAt(decompiled.file, task)).shownLine(7)).toBe(decompiled.shownLine(7));

  const [unpacked] = await later.searchFolders(task);
  expect(await later.sourceAt(path.join(unpacked, 'demo', 'B.java'), task)).toBe('other-version');
  expect(existsSync(path.join(unpacked, '../../../Out.java'))).toBe(false);
  expect([...(await later.classNames(task)).keys()]).toEqual(['demo.A', 'demo.B']);
});

test('without Maven a class is decompiled, for a caller that waits on after another has stopped', async () => {
  const { root, open } = newCache({ mavenPath: newFolder() });
  const library = open();
  const stop = new AbortController();
  const stopped = library.sourceOf('demo.A', { signal: stop.signal, report: () => stop.abort() });
  const waiting = library.sourceOf('demo.A', task);
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
  const { file } = await waiting;

  rmSync(path.join(root, 'lakelab-library'), { recursive: true });
  expect(linesOf(await library.sourceOf('demo.A', task))).toContain('public class A {');
  expect(existsSync(file)).toBe(true);
  rmSync(path.join(root, 'downloads'), { recursive: true });
  await expect(library.sourceOf('demo.B', task)).rejects.toMatchObject({ code: 'missing-maven' });
});

test('the whole cache can be deleted while a window is open', async () => {
  const folder = newFolder({ 'outer.jar': zipOf({ 'inner.jar': readFileSync(jar) }) });
  const tools = { ...usual, cache: new Cache(newFolder()) };
  const checkout = newFolder({ 'demo/A.java': javaOf('A') });
  const library = new Library(tools, [{ file: path.join(folder, 'outer.jar') }], [checkout]);
  await library.classNames(task);
  rmSync(tools.cache.root, { recursive: true });
  expect((await library.sourceOf('demo.A', task)).origin).toBe('checkout');
});

test("the JDK's classes come from its src.zip, if it has one", async () => {
  const jdkAt = (home) => newCache({ jdk: { ...usual.jdk, home } }).open();
  const library = jdkAt(newFolder({ 'lib/src.zip': zipOf({ 'java.base/java/util/Map.java': 'interface Map {}' }) }));
  const source = await library.sourceOf('java.util.Map$Entry', task);
  expect([source.label, ...linesOf(source)]).toEqual([`JDK ${usual.jdk.version}`, 'interface Map {}']);
  expect(await library.sourceAt(source.file, task)).toBe(source);
  expect(await jdkAt(newFolder()).sourceOf('java.util.Map', task)).toBeUndefined();
});
