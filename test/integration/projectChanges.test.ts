import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/cli';
import { newFolder, writeFiles } from '../support/folders';
import { fullRunTest } from '../support/matrix';
import { FLINK_CORE, MAIN, mainClass, pom } from '../support/poms';

const WITHOUT_MAVEN = ['--maven', 'no-such-maven'];

async function outputOf(folder, ...args) {
  const { output, error } = await run(folder, args);
  expect(error).toBeUndefined();
  return output;
}

test('a changed source file, parent or pom is noticed, and Maven runs only then', async () => {
  const parent = (fromParent) => pom('parent', { modules: ['app'], properties: { fromParent } });
  const filtering = '<resource><directory>src/main/resources</directory><filtering>true</filtering></resource>';
  const app = (fromApp) =>
    pom('app', {
      parent: 'parent',
      properties: { fromApp },
      dependencies: [FLINK_CORE],
      more: `<build><resources>${filtering}</resources></build>`,
    });
  // A package may be named like Maven's output folder.
  const word = (text) => ({
    'app/src/main/java/demo/target/Word.java': `package demo.target; public class Word { public static String get() { return "${text}"; } }`,
  });
  const project = newFolder({
    'pom.xml': parent('p1'),
    'app/pom.xml': app('a1'),
    'app/src/main/resources/values.txt': ' ${fromParent} ${fromApp}',
    [`app/${MAIN}`]: mainClass(
      'System.out.print(demo.target.Word.get() + new String(Main.class.getResourceAsStream("/values.txt").readAllBytes()));',
    ),
    ...word('s1'),
  });
  const main = `app/${MAIN}`;
  expect(await outputOf(project, main)).toBe('s1 p1 a1');
  expect(await outputOf(project, main, ...WITHOUT_MAVEN)).toBe('s1 p1 a1');

  writeFiles(project, word('s2'));
  expect(await outputOf(project, main)).toBe('s2 p1 a1');
  writeFiles(project, { 'pom.xml': parent('p2') });
  expect(await outputOf(project, main)).toBe('s2 p2 a1');
  writeFiles(project, { 'app/pom.xml': app('a2') });
  expect(await outputOf(project, main)).toBe('s2 p2 a2');

  rmSync(path.join(project, 'app', 'target'), { recursive: true });
  expect((await run(project, [main, ...WITHOUT_MAVEN])).error.code).toBe('missing-maven');
});

fullRunTest('a class of the project replaces the one in a jar, until it is deleted', async () => {
  const patch = 'src/main/java/org/apache/flink/util/MathUtils.java';
  const project = newFolder({
    'pom.xml': pom('app', { dependencies: [FLINK_CORE] }),
    [MAIN]: mainClass('System.out.print(org.apache.flink.util.MathUtils.log2floor(8));'),
    [patch]:
      'package org.apache.flink.util; public class MathUtils { public static int log2floor(int n) { return -1; } }',
  });
  expect(await outputOf(project, MAIN)).toBe('-1');
  rmSync(path.join(project, patch));
  expect(await outputOf(project, MAIN)).toBe('3');
});

test('a project that is reached through a link runs what Maven built', async () => {
  const link = path.join(newFolder(), 'link');
  const project = newFolder({
    'pom.xml': pom('app', { dependencies: [FLINK_CORE] }),
    [MAIN]: mainClass('System.out.print(Main.class.getResource("Main.class"));'),
  });
  symlinkSync(project, link, 'junction');
  expect(await outputOf(newFolder(), path.join(link, MAIN))).toContain('/target/classes/');
});

test('a copy of a main outside the source folders runs as itself', async () => {
  const project = newFolder({
    'pom.xml': pom('app', { dependencies: [FLINK_CORE] }),
    [MAIN]: mainClass('System.out.print("built");'),
    'drafts/Main.java': mainClass('System.out.print("draft");'),
  });
  expect(await outputOf(project, 'drafts/Main.java')).toBe('draft');
});
