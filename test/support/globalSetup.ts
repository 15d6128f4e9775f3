import { execa } from 'execa';
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export default async function setUp() {
  // Apart from the user's own cache, and kept between runs.
  process.env.LAKELAB_CACHE = path.resolve('.test', '缓存 cache');
  // Tests read English, whatever the machine's locale.
  process.env.LAKELAB_LANG = 'en';
  // Every JVM of the tests then starts in half the time.
  await execa(process.execPath, ['dist/cli.js', 'warm']);
  const root = (process.env.LAKELAB_TEST_ROOT = mkdtempSync(path.join(os.tmpdir(), 'lakelab-tests-')));
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
