import { execa } from 'execa';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packageRoot } from '../../server/packageRoot';
import { newFolder } from '../support/folders';

const GREETING = '你好，Paimon';
const EXAMPLE = path.join('node_modules', 'lakelab', 'media', 'examples', 'first-table.sql');

/** A folder with what a commit of the working tree would hold. */
async function copyOfProject() {
  const copy = newFolder();
  const { stdout } = await execa({ cwd: packageRoot })`git ls-files -z --cached --others --exclude-standard`;
  for (const name of stdout.split('\0')) {
    const file = path.join(packageRoot, name);
    if (name && name !== 'node_modules' && existsSync(file)) cpSync(file, path.join(copy, name));
  }
  return copy;
}

async function newRepository() {
  const repository = await copyOfProject();
  const git = execa({ cwd: repository });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -m Everything`;
  return repository;
}

async function runExampleInstalledFrom(source) {
  const inUse = execa({ cwd: newFolder({ 'package.json': '{}' }), preferLocal: true });
  await inUse`npm install --no-audit ${source}`;
  return (await inUse`lakelab run ${EXAMPLE}`).stdout;
}

test('the command line runs the example when installed from npm pack', async () => {
  // Packing builds, and a copy keeps that from the bundles that other tests run.
  const copy = await copyOfProject();
  symlinkSync(path.join(packageRoot, 'node_modules'), path.join(copy, 'node_modules'), 'junction');
  const { stdout } = await execa({ cwd: copy })`npm pack --silent`;
  expect(await runExampleInstalledFrom(path.join(copy, stdout.split('\n').at(-1)))).toContain(GREETING);
});

// Each of these installs every development dependency.
if (import.meta.env.MODE === 'all') {
  test('the command line runs the example when installed from a git URL', async () => {
    expect(await runExampleInstalledFrom(`git+${pathToFileURL(await newRepository()).href}`)).toContain(GREETING);
  });

  test('npm start alone runs the example in a fresh clone', async () => {
    const inClone = execa({ cwd: newFolder() });
    await inClone`git clone ${await newRepository()} .`;
    expect((await inClone`npm start`).stdout).toContain(GREETING);
    expect((await inClone`git status --porcelain`).stdout).toBe('');
  });
}
