import { t } from '@vscode/l10n';
import { digest } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { type Dependency, jarsOf, resolveDependencies } from './artifacts';
import { shortClasspath } from './jars';
import type { Runtime } from './runtime';
import { completeStack, withVersions } from './stack';

/** For seeing what a jar is for, by running without it. */
export interface JarChanges {
  /** Artifact names. */
  without: string[];
  /** `group:name:version`. Each comes alone, without what it depends on. */
  with: string[];
}

export async function changeJars(runtime: Runtime, changes: JarChanges, task: Task): Promise<Runtime> {
  const { tools, runner, classFolders } = runtime;
  const absent = changes.without.find((unwanted) => !runtime.artifacts.some(({ name }) => name === unwanted));
  if (absent !== undefined) {
    const message = t('No jar named "{0}" is on the classpath. Write its artifactId after "without".', absent);
    throw new LakelabError('bad-directive', message, { blame: 'input' });
  }
  const wanted = changes.with.map((jar): Dependency => [withVersions(jar, completeStack(runtime.versions)), '*:*']);
  const artifacts = [
    ...runtime.artifacts.filter(({ name }) => !changes.without.includes(name)),
    ...(wanted.length > 0 ? await resolveDependencies(tools, wanted, task) : []),
  ];
  const steady = await shortClasspath(tools.cache, [runner.file, ...jarsOf(artifacts)], task);
  return { ...runtime, key: digest([runtime.key, changes]), artifacts, steady, appended: classFolders };
}
