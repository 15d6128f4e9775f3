import { t } from '@vscode/l10n';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { packageRoot } from '../packageRoot';
import { minorOf, type Stack } from '../toolchain/stack';
import { RELEASES } from './releases';

const MAIN = 'src/main/java/lake/FirstTable.java';
const TEMPLATED = ['pom.xml', MAIN, 'src/main/resources/log4j2.properties'];

/** Makes a Maven project that runs as it is, in a folder that is new or empty. Gives the file of its main. */
export async function createProject(folder: string, stack: Stack): Promise<string> {
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).some((name) => !name.startsWith('.'))) {
    const message = t('{0} has files in it already. Choose a new or empty folder.', folder);
    throw new LakelabError('folder-not-empty', message, { blame: 'setup' });
  }
  const values: Partial<Record<string, string>> = {
    ...stack,
    name:
      path
        .basename(folder)
        .match(/[\w.]+/g)
        ?.join('-') ?? 'first-table',
    flinkMinor: minorOf(stack.flink),
    hadoop: RELEASES.hadoop,
    log4j: RELEASES.log4j,
  };
  for (const name of TEMPLATED) {
    const template = await readFile(path.join(packageRoot, 'media', 'project', path.basename(name)), 'utf8');
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(
      path.join(folder, name),
      template.replace(/@(\w+)@/g, (whole, key: string) => values[key] ?? whole),
    );
  }
  return path.join(folder, MAIN);
}
