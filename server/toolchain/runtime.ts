import { t } from '@vscode/l10n';
import { digest, fingerprint } from '../common/cache';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { type Artifact, resolveDependencies } from './artifacts';
import { isLessonCopy } from '../labs/shipped';
import { fetchBareFiles, jarsUnder } from './bareFiles';
import { engineExtras } from './extras';
import { shortClasspath } from './jars';
import { findJdk } from './jdk';
import type { Tools } from './maven';
import { findProject, jdkRangeOf, type Project } from './project';
import { buildProject } from './projectBuild';
import { buildRunnerJar, type RunnerJar } from './runnerJar';
import * as stacks from './stack';
import type { Toolchain } from './toolchain';

/** All that it takes to start a JVM with Flink in it. */
export interface Runtime {
  /** Equal for two runtimes only if one JVM can serve both. */
  key: string;
  tools: Tools;
  versions: Partial<stacks.Stack>;
  project?: Project;
  runner: RunnerJar;
  artifacts: Artifact[];
  /** The start of the classpath: jars that seldom change, which a class archive can cover. */
  steady: string[];
  /** The rest of it. */
  appended: string[];
  classFolders: string[];
  /** A Java file elsewhere is not part of the project's build. */
  sourceFolders: string[];
}

export interface RuntimeWish {
  /** Absent for text that was never saved. */
  file?: string;
  language: 'sql' | 'java';
  /** The file's text, without its comments. */
  code: string;
  /** Versions that were asked for by name. They win over the project around the file. */
  chosen: Partial<stacks.Stack>;
  /** Versions for when nothing else decides. */
  usual: Partial<stacks.Stack>;
}

export async function resolveRuntime(toolchain: Toolchain, wish: RuntimeWish, task: Task): Promise<Runtime> {
  const isChosen = Boolean(wish.chosen.paimon ?? wish.chosen.flink);
  const project = wish.file && !isChosen && !isLessonCopy(wish.file) ? await findProject(wish.file) : undefined;
  const ofProject = project?.mentionsFlink && (await projectRuntime(toolchain, project, wish, task));
  if (ofProject) return ofProject;
  const addOns = stacks.addOnsAskedFor(wish.code);
  const stack = stacks.completeStack(isChosen ? wish.chosen : (addOns.find((each) => each.stack)?.stack ?? wish.usual));
  return builtInRuntime(toolchain, stack, addOns, task);
}

async function builtInRuntime(
  toolchain: Toolchain,
  stack: stacks.Stack,
  addOns: stacks.AddOn[],
  task: Task,
): Promise<Runtime> {
  const wanted = addOns.map((addOn) => stacks.addOnDependencies(addOn, stack));
  const tools = { ...toolchain, jdk: await findJdk(stacks.STACK_JDKS, toolchain.javaHome) };
  const base = await resolveDependencies(tools, stacks.baseDependencies(stack), task).catch(suggestTestedStacks);
  // Each add-on is resolved alone and goes last, so the base keeps its versions, its runner and its class archive.
  const artifacts = [...base];
  for (const dependencies of wanted) {
    const added = await resolveDependencies(tools, dependencies, task);
    artifacts.push(
      ...added.filter((one) => !artifacts.some(({ group, name }) => group === one.group && name === one.name)),
    );
  }
  for (const artifact of addOns.flatMap(({ bareJars }) => bareJars ?? [])) {
    const [group = '', name = '', version = ''] = artifact.split(':');
    const folder = await fetchBareFiles(tools, [{ artifact, into: '' }], task);
    artifacts.push(...jarsUnder(folder).map((file) => ({ group, name, version, file })));
  }
  const files = artifacts.map(({ file }) => file);
  const runner = await buildRunnerJar(tools, files.slice(0, base.length), task);
  files.push(...(await engineExtras(tools, artifacts, files, task)));
  return {
    key: digest([tools.jdk, tools.jvmOptions, fingerprint([runner.file, ...files])]),
    tools,
    versions: stack,
    runner,
    artifacts,
    steady: await shortClasspath(tools.cache, [runner.file, ...files.slice(0, base.length)], task),
    appended: files.slice(base.length),
    classFolders: [],
    sourceFolders: [],
  };
}

/** Nothing, if Maven finds no Flink in this module after all. */
async function projectRuntime(
  toolchain: Toolchain,
  project: Project,
  wish: RuntimeWish,
  task: Task,
): Promise<Runtime | undefined> {
  const tools = { ...toolchain, jdk: await findJdk(jdkRangeOf(project), toolchain.javaHome) };
  const { artifacts, jars, classFolders, sourceFolders, shadowsJars, contents } = await buildProject(
    tools,
    project,
    wish.language,
    task,
  );
  const flink = artifacts.find(({ name }) => name === 'flink-core' || name.startsWith('flink-dist'))?.version;
  if (!flink) return undefined;
  const paimon = artifacts.find(({ name }) => /^paimon-(flink|bundle|core)/.test(name))?.version;
  const runner = await buildRunnerJar(tools, jars, task);
  const extras = wish.language === 'sql' ? await engineExtras(tools, artifacts, jars, task) : [];
  // An archive cannot cover a folder, so the project's classes go last wherever that changes nothing.
  const [steady, appended] = shadowsJars
    ? [[], [runner.file, ...classFolders, ...jars]]
    : [[runner.file, ...jars], classFolders];
  return {
    key: digest([tools.jdk, tools.jvmOptions, fingerprint([runner.file, ...extras]), classFolders, contents]),
    tools,
    versions: { paimon, flink },
    project,
    runner,
    artifacts,
    steady: await shortClasspath(tools.cache, steady, task),
    appended: await shortClasspath(tools.cache, [...appended, ...extras], task),
    classFolders,
    sourceFolders,
  };
}

function suggestTestedStacks(error: unknown): never {
  if (!(error instanceof LakelabError) || error.code !== 'artifact-not-found') throw error;
  const tested = t('These go together: {0}.', stacks.TESTED_STACKS.map(stacks.describeStack).join('; '));
  throw new LakelabError(error.code, `${error.message} ${tested}`, error.facts);
}
