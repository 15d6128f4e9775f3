import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { dependenciesEntry, jarsOf, resolveDependencies } from '../toolchain/artifacts';
import { bareFilesEntry, fetchBareFiles, jarsUnder } from '../toolchain/bareFiles';
import { compileExtra } from '../toolchain/extras';
import { shortClasspath } from '../toolchain/jars';
import { findJdk, type Jdk } from '../toolchain/jdk';
import type { Toolchain } from '../toolchain/toolchain';
import type { Description } from './description';

export const UNAVAILABLE = 'service-unavailable';

export interface Installation {
  jdk: Jdk;
  classpath: string[];
  files: string;
}

/** `notify` hears the size, before anything is downloaded. */
export async function install(
  description: Description,
  toolchain: Toolchain,
  task: Task,
  notify: (text: string) => void,
): Promise<Installation> {
  const { title, version, megabytes, dependencies, files, lib, extra } = description;
  const tools = { ...toolchain, jdk: await jdkFor(description, toolchain) };
  const entries = [dependencies && dependenciesEntry(tools, dependencies), files && bareFilesEntry(files)];
  const known = await Promise.all(entries.flatMap((entry) => (entry ? tools.cache.peek(entry) : [])));
  if (known.includes(undefined))
    notify(t('Fetching {0} {1} through Maven: up to {2} MB, once.', title, version, megabytes));

  const fetching = {
    signal: task.signal,
    report: (progress: string) => task.report(`${title}, ${megabytes} MB: ${progress}`),
  };
  const folder = files ? await fetchBareFiles(tools, files, fetching) : '';
  const jars = [
    ...(lib ? jarsUnder(path.join(folder, lib)) : []),
    ...(dependencies ? jarsOf(await resolveDependencies(tools, dependencies, fetching)) : []),
  ];
  const ours = await Promise.all([
    compileExtra(tools, 'service', [], task),
    ...(extra ? [compileExtra(tools, extra, jars, task)] : []),
  ]);
  for (const { jar, log } of ours) {
    if (!jar) throw new Error(log);
    jars.push(jar);
  }
  return { jdk: tools.jdk, classpath: await shortClasspath(tools.cache, jars, task), files: folder };
}

/** The JDK that was chosen for Flink may be too old for a server, which then takes another. */
export async function jdkFor({ title, jdks, notOn }: Description, { javaHome }: Toolchain): Promise<Jdk> {
  const unavailable = (message: string) => new LakelabError(UNAVAILABLE, message, { blame: 'setup' });
  if (notOn?.includes(process.platform))
    throw unavailable(t('{0} does not run on Windows. To use it, open this folder in WSL.', title));
  return findJdk(jdks, javaHome)
    .catch(() => findJdk(jdks))
    .catch(() => {
      const message = t(
        '{0} needs a JDK {1} or newer, and none was found. Install Temurin {2} beside your other JDKs.',
        title,
        jdks.oldest,
        jdks.newest,
      );
      throw unavailable(message);
    });
}
