import * as fc from 'fast-check';
import path from 'node:path';
import { expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { mavenFailure, mavenProgress } from '../../server/toolchain/mavenLog';

test('progress names each download and adds up their sizes', () => {
  const reports = [];
  [
    '[INFO] Scanning for projects...',
    '[INFO] Downloading from mirror: https://example.com/m2/a/1/a-1.jar',
    '[INFO] Downloaded from mirror: https://example.com/m2/a/1/a-1.jar (41 MB at 9.1 MB/s)',
    '[INFO] Downloaded from mirror: https://example.com/m2/b/1/b-1.jar (1,5 MB at 900 kB/s)',
    '[INFO] Downloaded from mirror: https://example.com/m2/c/1/c-1.jar (600 kB at 2.0 MB/s)',
    '[INFO] Downloading from mirror: https://example.com/m2/d/1/d-1.pom',
    '[INFO] Compiling 2 source files to /work/target/classes',
  ].forEach(mavenProgress({ ...silentTask(), report: (text) => reports.push(text) }));
  expect(reports).toEqual([
    'Downloading a-1.jar (0 MB so far)',
    'Downloading d-1.pom (43 MB so far)',
    'Compiling with Maven',
  ]);
});

test.each([
  ['/work/湖 仓/A.java', '/work/湖 仓/A.java'],
  ['/C:/work/A.java', 'C:/work/A.java'],
])('the first compile error in %s has its place and its symbol', (printed, file) => {
  const error = mavenFailure(`[WARNING] ${printed}:[1,1] deprecated
[ERROR] COMPILATION ERROR :
[ERROR] ${printed}:[3,9] cannot find symbol
  symbol:   variable x
[ERROR] ${printed}:[7,1] another`);
  expect(error).toMatchObject({
    code: 'compile-failed',
    message: 'cannot find symbol symbol: variable x',
    facts: { blame: 'input', place: { file: path.resolve(file), line: 3, column: 9 } },
  });
});

const UNRESOLVED =
  '[ERROR] Failed to execute goal on project app: Could not resolve dependencies for project demo:app:jar:1: ';

test.each([
  [
    `${UNRESOLVED}Could not find artifact a:b:jar:9 in central (https://example.com) -> [Help 1]`,
    'artifact-not-found',
    'no a:b:jar:9.',
  ],
  [
    `${UNRESOLVED}a:b:jar:9 was not found in https://example.com during a previous attempt.`,
    'artifact-not-found',
    'no a:b:jar:9.',
  ],
  [
    `${UNRESOLVED}Could not transfer artifact a:b:pom:1 from/to corp (https://example.com): Connection refused -> [Help 1]`,
    'download-failed',
    'a:b:pom:1 from "corp": Connection refused. Check',
  ],
  [
    `[WARNING] Could not transfer metadata a:b/maven-metadata.xml from/to old (https://example.com): Unknown host
[ERROR] Failed to execute goal enforce: Use JDK 11 -> [Help 1]`,
    'maven-failed',
    'Use JDK 11',
  ],
  [
    `[ERROR] COMPILATION ERROR : \n[INFO] ---\n[ERROR] Source option 5 is no longer supported. Use 7 or later.`,
    'compile-failed',
    'Source option 5 is no longer supported. Use 7 or later. Set maven.compiler.source',
  ],
  [
    '[ERROR] COMPILATION ERROR : \n[ERROR] error reading C:\\李 雷\\b-1.jar; zip END header not found',
    'broken-jar',
    'C:\\李 雷\\b-1.jar is broken',
  ],
  [
    `[ERROR] Error executing Maven.
[ERROR] 1 problem was encountered while building the effective settings
[FATAL] Non-parseable settings /work/settings.xml: expected >`,
    'maven-failed',
    'Non-parseable settings /work/settings.xml',
  ],
  ['The JAVA_HOME environment variable is not defined correctly', 'maven-failed', 'JAVA_HOME'],
])('explains %s', (log, code, part) => {
  expect(mavenFailure(log)).toMatchObject({ code, message: expect.stringContaining(part), facts: { detail: log } });
});

test('any log gives a message of one line', async () => {
  const line = fc
    .tuple(fc.constantFrom('', '[ERROR] ', '[FATAL] ', '[INFO] '), fc.string())
    .map((parts) => parts.join(''));
  const holds = fc.property(fc.array(line), (lines) => /^.+$/.test(mavenFailure(lines.join('\n')).message));
  await fc.assert(holds, { seed: 1 });
});
