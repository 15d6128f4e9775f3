import { t } from '@vscode/l10n';
import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { digest } from '../common/cache';
import type { Task } from '../common/task';
import { all, parseXml, textAt, type XmlElement } from '../pom/xml';
import { type Artifact, jarsOf, listingGoal, takeListing } from './artifacts';
import { jarEntries } from './jars';
import { loggerIfNone } from './logger';
import { runMaven, type Tools } from './maven';
import { mavenInputsOf, type Project, selectionOf } from './project';

export interface ProjectBuild {
  artifacts: Artifact[];
  jars: string[];
  /** The module's own classes, then those of the modules that it uses. */
  classFolders: string[];
  /** Where the module's own sources and resources lie. */
  sourceFolders: string[];
  /** Whether a class or resource of the project replaces one in a jar, as when a learner patches Paimon. */
  shadowsJars: boolean;
  /** Differs whenever a JVM that loaded the last build would be out of date. */
  contents: string;
}

const isScript = (file: string) => /\.(sql|fsql)$/i.test(file);

/**
 * Has Maven compile a module and those that it uses, unless nothing has changed.
 * A script that lies among the resources matters to a main, which may read it, but not to a run of SQL.
 */
export function buildProject(tools: Tools, project: Project, runs: 'sql' | 'java', task: Task): Promise<ProjectBuild> {
  const key = [project.folder, project.poms, tools.jdk, tools.mavenSettings];
  const entry = { kind: 'projects', key, ignores: runs === 'sql' ? isScript : undefined };
  return tools.cache.get(entry, task, async (folder) => {
    task.report(t('Building {0} with Maven', path.basename(project.folder)));
    const { listed, modules } = await askMaven(tools, project, folder, task);
    const artifacts = [...listed, ...(await loggerIfNone(tools, listed, task))];
    const files = artifacts.map(({ file }) => file);
    const jars = jarsOf(artifacts);
    const outputOf = (module: XmlElement | undefined) => textAt(module, 'build/outputDirectory') ?? [];
    const outputs = new Set(modules.flatMap(outputOf));
    const classFolders = [outputOf(modules.at(-1)), files.filter((file) => outputs.has(file))].flat();
    const sourceFolders = modules.slice(-1).flatMap(sourceFoldersOf);

    const built = (await Promise.all(classFolders.map(filesIn))).flat();
    const own = new Set(built.map(({ name }) => name).filter((name) => !/^META-INF\/|^module-info/.test(name)));
    const inJars = Object.values(await jarEntries(tools.cache, jars, task));
    const shadowsJars = inJars.some((names) => names.some((name) => own.has(name)));
    const loadable = built.filter(({ name }) => !isScript(name)).sort((a, b) => a.file.localeCompare(b.file));
    const contents: string[] = [];
    for (const { file } of loadable) contents.push(digest([file, await readFile(file, 'base64')]));

    return {
      value: { artifacts, jars, classFolders, sourceFolders, shadowsJars, contents: digest(contents) },
      inputs: [...mavenInputsOf(project, tools), ...(await sourcesOf(modules))],
      outputs: [...jars, ...built.map(({ file }) => file)],
    };
  });
}

/** The wanted module is the last that Maven builds, so it is the last in both answers. */
async function askMaven(tools: Tools, project: Project, folder: string, task: Task) {
  const listing = path.join(folder, 'dependencies.txt');
  const effective = path.join(folder, 'effective-pom.xml');
  // The last version that runs on Maven 3.8, which the wrappers of many Flink projects ask for.
  const describe = ['org.apache.maven.plugins:maven-help-plugin:3.5.2:effective-pom', `-Doutput=${effective}`];
  try {
    await runMaven(
      tools,
      project.root,
      [...selectionOf(project), 'compile', ...listingGoal(listing), ...describe],
      task,
    );
    const document = parseXml(await readFile(effective, 'utf8'));
    const modules = [...all(document, 'project'), ...all(document, 'projects/project')];
    return { listed: await takeListing(listing), modules };
  } finally {
    // It may hold secrets from settings.xml.
    await rm(effective, { force: true });
  }
}

async function filesIn(folder: string) {
  const names = await glob('**', { cwd: folder, dot: true });
  return names.map((name) => ({ name, file: path.join(folder, name) }));
}

function sourceFoldersOf(module: XmlElement): string[] {
  const java = textAt(module, 'build/sourceDirectory') ?? '';
  const resources = all(module, 'build/resources/resource/directory').map(({ text }) => text);
  // Plugins add src/main/scala and the like.
  return [path.basename(path.dirname(java)) === 'main' ? path.dirname(java) : java, ...resources];
}

/** With their folders, whose stamps show when a file is added. */
async function sourcesOf(modules: XmlElement[]): Promise<string[]> {
  const roots = modules.flatMap(sourceFoldersOf);
  const ignore = ['target/**', '**/node_modules/**'];
  const found = roots.map((cwd) => glob('**', { cwd, ignore, absolute: true, onlyFiles: false }));
  return [...new Set([...roots, ...(await Promise.all(found)).flat()])];
}
