import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { findJdk } from '../toolchain/jdk';
import { jdkRangeOf, type Project } from '../toolchain/project';
import type { Toolchain } from '../toolchain/toolchain';
import { resolveJars } from './classpath/resolved';
import type { Coordinates, Module } from './model/module';
import type { Confirmation } from './patient';

const OLDEST_JDK_FOR_MAVEN = 8;
const NOT_FOUND =
  /(?:Could not find artifact|Failure to find) (\S+)|(\S+) was not found in|could not be resolved: (.+?): (?=[A-Z]|\S+ was)/g;

/** Has Maven resolve a saved pom. An artifact that does not exist is an answer; any other failure is thrown. */
export async function askMaven(
  toolchain: Toolchain,
  project: Project,
  module: Module,
  task: Task,
): Promise<Confirmation> {
  // Resolving needs no particular JDK, and a rule will say that this one is too old.
  const jdk = await findJdk(jdkRangeOf(project), toolchain.javaHome).catch(() =>
    findJdk({ oldest: OLDEST_JDK_FOR_MAVEN, newest: Infinity }, toolchain.javaHome),
  );
  const usesSiblings = module.dependencies.some(({ name }) => project.siblings.includes(name));
  try {
    return { jars: await resolveJars({ ...toolchain, jdk }, project, usesSiblings, task), absent: [], jdk: jdk.major };
  } catch (error) {
    const absent =
      error instanceof LakelabError && error.code === 'artifact-not-found' ? absentIn(error.facts.detail ?? '') : [];
    if (absent.length === 0) throw error;
    return { absent, jdk: jdk.major };
  }
}

/** Maven's own plugins are not the pom's fault. */
export function absentIn(log: string): Coordinates[] {
  const errors = log.replace(/^\[WARNING\].*/gm, '');
  const named = Array.from(errors.matchAll(NOT_FOUND), (found) => found.slice(1).join('')).flatMap((list) =>
    list.split(/,? /),
  );
  const artifacts = named
    .map((text) => text.split(':'))
    .filter((parts) => parts.length >= 4 && !parts[1]?.endsWith('-plugin'));
  const distinct = new Map(artifacts.map((parts) => [parts.slice(0, 2).join(':'), parts]));
  return [...distinct.values()].map(([group = '', name = '', ...rest]) => ({
    group,
    name,
    version: rest.at(-1) ?? '',
  }));
}
