import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagedExtension } from './support/editor';

test('the VSIX is under 3 MB, and holds no cache, screenshot or test', async () => {
  const vsix = readFileSync(await packagedExtension());
  const names = Object.keys(unzipSync(vsix));
  expect(vsix.length).toBeLessThan(3e6);
  expect(names).toContain('extension/dist/libraries/execa.js');
  expect(
    names.filter((name) => /\/(\.test|\.lakelab|test|target|node_modules)\/|\.(map|tsx?|jar)$/.test(name)),
  ).toEqual([]);
  expect(names.filter((name) => name.endsWith('.png'))).toEqual(['extension/media/icon.png']);
});
