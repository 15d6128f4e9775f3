import { t } from '@vscode/l10n';
import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Task } from '../../common/task';
import { DEPENDENCY_PLUGIN, jarsOf, listingGoal, parseListing } from '../../toolchain/artifacts';
import { jarEntries } from '../../toolchain/jars';
import { runMaven, type Tools } from '../../toolchain/maven';
import { mavenInputsOf, type Project, selectionOf } from '../../toolchain/project';
import { keyOf } from '../model/module';
import type { Jar } from './classpath';
import { TRAIT_ENTRIES, traitsOfEntries } from './traits';
import { parseTree } from './tree';

const LISTING_HEAD = 'The following files have been resolved';
/** Maven finds a module beside this one only once that has passed the compile phase. It need not have compiled. */
const EMPTY_COMPILE = ['compile', '-Dmaven.main.skip', '-Dmaven.resources.skip'];

/** The jars that Maven resolves for a module, each with the traits of the classes that are really in it. */
export function resolveJars(tools: Tools, project: Project, usesSiblings: boolean, task: Task): Promise<Jar[]> {
  const key = [project.file, project.poms, tools.jdk, tools.mavenSettings, TRAIT_ENTRIES];
  return tools.cache.get({ kind: 'pom-jars', key }, task, async (folder) => {
    task.report(t('Resolving the dependencies of {0} with Maven', path.basename(project.folder)));
    const file = path.join(folder, 'dependencies.txt');
    const goals = [...listingGoal(file), `${DEPENDENCY_PLUGIN}:tree`, '-DappendOutput=true'];
    await rm(file, { force: true });
    if (usesSiblings) await runMaven(tools, project.root, [...selectionOf(project), ...EMPTY_COMPILE, ...goals], task);
    else await runMaven(tools, project.root, ['--file', project.file, '--non-recursive', ...goals], task);

    // Each module appends its list and its tree, and the wanted one is the last.
    const answer = (await readFile(file, 'utf8')).split(LISTING_HEAD).at(-1) ?? '';
    const [artifacts, via] = [parseListing(answer), parseTree(answer)];
    const entries = await jarEntries(tools.cache, jarsOf(artifacts), task);
    const value = artifacts.map(({ file: jar, ...coordinates }) => ({
      ...coordinates,
      via: via.get(keyOf(coordinates)) ?? keyOf(coordinates),
      traits: traitsOfEntries(entries[jar] ?? []),
    }));
    return { value, inputs: mavenInputsOf(project, tools), outputs: jarsOf(artifacts) };
  });
}
