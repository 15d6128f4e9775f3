import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { jarEntries, shortClasspath, writeJar } from '../../server/toolchain/jars';
import { newFolder } from '../support/folders';

const cache = new Cache(newFolder());

test('a classpath that fits a command line stays as it is', async () => {
  expect(await shortClasspath(cache, ['a.jar', 'classes'], silentTask())).toEqual(['a.jar', 'classes']);
});

test('a long classpath becomes one jar whose manifest lists it all, in order', async () => {
  const name = fc.constantFrom('a.jar', '湖 仓.jar', '50% #1.jar', 'classes', 'my classes');
  const holds = fc.property(fc.array(name, { minLength: 250, maxLength: 300 }), async (names) => {
    const entries = names.map((last, index) => path.resolve('x'.repeat(100), `${index}`, last));
    const [jar, ...others] = await shortClasspath(cache, entries, silentTask());
    const manifest = strFromU8(unzipSync(readFileSync(jar))['META-INF/MANIFEST.MF']);
    expect(others).toEqual([]);
    expect(manifest.split('\r\n').filter((line) => Buffer.byteLength(line) > 72)).toEqual([]);
    const urls = /^Class-Path: (.*)\r\n/m.exec(manifest.replaceAll('\r\n ', ''))[1].split(' ');
    // Java takes an entry for a folder only if it ends in a slash.
    expect(urls.map((url) => fileURLToPath(url))).toEqual(
      entries.map((entry) => (entry.endsWith('.jar') ? entry : entry + path.sep)),
    );
  });
  await fc.assert(holds, { seed: 1, numRuns: 10 });
});

test("lists a jar's files, and names a jar that is none", async () => {
  const folder = newFolder({ 'page.jar': '<html>Please sign in</html>', 'empty.jar': '' });
  const good = path.join(folder, 'good.jar');
  await writeJar(good, { 'a/': new Uint8Array(), 'a/B.class': new Uint8Array(1) });
  expect(await jarEntries(cache, [good], silentTask())).toEqual({ [good]: ['a/B.class'] });
  for (const bad of [path.join(folder, 'page.jar'), path.join(folder, 'empty.jar')]) {
    await expect(jarEntries(cache, [good, bad], silentTask())).rejects.toMatchObject({
      code: 'broken-jar',
      message: expect.stringContaining(bad),
    });
  }
});
