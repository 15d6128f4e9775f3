import * as fc from 'fast-check';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Cache } from '../../server/common/cache';
import { debugInfoOf } from '../../server/sources/classFile';
import { asClassSource } from '../../server/sources/classSource';
import {
  describeFolder,
  folderName,
  isSafeEntry,
  libraryFile,
  splitLibraryFile,
} from '../../server/sources/libraryFiles';
import { moduleOfManifest, parsePomProperties, possibleOwners } from '../../server/sources/modules';
import { outerNames } from '../../server/sources/names';
import { takeLineMarks } from '../../server/sources/vineflower';
import { forAll } from '../support/properties';

test.each([
  ['a.B', ['a.B']],
  ['a.B$C$1', ['a.B', 'a.B$C', 'a.B$C$1']],
  ['a.B$$Lambda$12/0x0000000800c0b000', ['a.B']],
  ['a.B$', ['a.B', 'a.B$']],
  ['a.$Gson$Types', ['a.$Gson', 'a.$Gson$Types']],
])('the top-level class of %s is one of %j', (name, outers) => expect(outerNames(name)).toEqual(outers));

test('an entry that counts as safe stays in its folder on every system', async () => {
  const entries = fc
    .array(fc.constantFrom('a', '湖', '.', '..', '/', '/', '\\', 'C:', ' '))
    .map((parts) => parts.join(''));
  await forAll(entries.filter(isSafeEntry), (entry) => {
    expect(path.posix.resolve('/cache', entry)).toMatch(/^\/cache\/./);
    expect(path.win32.resolve('D:\\cache', entry)).toMatch(/^D:\\cache\\./);
  });
  expect(() => libraryFile(new Cache(), 'jar', 'a/../../B.java')).toThrow('leads out of its folder');
});

test("a library file's path gives its entry and its jar, on Windows too", () => {
  const folder = folderName('paimon-flink-2.2 2.0.0 decompiled', 'key');
  const file = path.win32.join('C:\\湖 仓', 'lakelab-library', folder, 'a', 'B.java');
  expect(splitLibraryFile(file)).toEqual({ folder, entry: 'a/B.java' });
  expect(describeFolder(folder)).toBe('paimon-flink-2.2 2.0.0, decompiled');
  expect(describeFolder(folderName('paimon-core 2.1-SNAPSHOT', 'key'))).toBe('paimon-core 2.1-SNAPSHOT');
  expect(splitLibraryFile('/work/lakelab-library/src/B.java')).toBeUndefined();
});

test('line marks leave the text, and map both ways', async () => {
  const line = fc.tuple(fc.constantFrom('a();', '    s = "// 1";', '}', ''), fc.array(fc.integer({ min: 1, max: 60 })));
  await forAll(fc.array(line, { minLength: 1 }), (lines) => {
    const marked = lines.map(([code, marks]) => code + (marks.length ? `// ${marks.join(' ')}` : ''));
    const taken = takeLineMarks(marked.join('\r\n'));
    expect(taken.text).toBe(lines.map(([code]) => code).join('\n'));
    const source = asClassSource(taken);
    lines.forEach(([, marks], index) => expect(source.compiledLines(index + 1)).toEqual(marks));
    for (const [compiled] of taken.lines) expect(source.compiledLines(source.shownLine(compiled))).toContain(compiled);
  });
  expect(asClassSource(takeLineMarks('a// 10\nb// 20')).shownLine(17)).toBe(2);
});

test('any bytes can be read as a class file', async () => {
  const bytes = fc.array(fc.oneof(fc.nat(20), fc.nat(255)), { size: 'large' });
  await forAll(bytes, (values) => expect(debugInfoOf(Buffer.from(values)).lines).toEqual([]));
});

test('coordinates are read from pom.properties and manifests, unless they could break a pom', async () => {
  const part = fc.stringMatching(/^\w[\w.-]{0,10}$/);
  await forAll(fc.record({ group: part, name: part, version: part }), (module) => {
    const text = `#Created by Maven\r\nversion=${module.version}\r\ngroupId=${module.group}\r\nartifactId=${module.name}`;
    expect(parsePomProperties(text)).toEqual({ ...module });
  });
  expect(parsePomProperties('groupId=a\nartifactId=</x>\nversion=1')).toBeUndefined();
  const manifest = 'Implementation-Version: 2.2.0\r\nImplementation-Vendor-Id: org.apache.flink\r\n';
  expect(moduleOfManifest('flink-dist-2.2.0.jar', manifest)).toEqual({
    group: 'org.apache.flink',
    name: 'flink-dist',
    version: '2.2.0',
  });
});

test("only the modules that can own a class are asked for, of a fat jar's many", () => {
  const modules = [
    'org.apache.paimon:fat',
    'org.apache.paimon:paimon-bundle',
    'org.apache.paimon:core',
    'org.apache.avro:avro',
    'commons-io:commons-io',
  ]
    .map((each) => each.split(':'))
    .map(([group, name]) => ({ group, name, version: '1' }));
  const owners = (className) => possibleOwners(className, modules).map(({ name }) => name);
  expect(owners('org.apache.paimon.Snapshot')).toEqual(['fat', 'core', 'paimon-bundle']);
  expect(owners('org.apache.avro.Schema')).toEqual(['fat', 'avro']);
  expect(owners('org.apache.commons.io.IOUtils')).toContain('commons-io');
  expect(owners('org.apache.paimon.shade.org.apache.avro.Schema')).toEqual(['fat']);
});
