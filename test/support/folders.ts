import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';

// Every test runs below a name that has a space and Chinese in it.
const root = realpathSync(mkdtempSync(path.join(process.env.LAKELAB_TEST_ROOT, 'lake 湖仓 ')));

export function newFolder(files = {}) {
  const folder = mkdtempSync(path.join(root, 'w'));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}
