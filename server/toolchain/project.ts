import { existsSync } from 'node:fs';
import path from 'node:path';
import { javaReleaseOf } from '../pom/model/javaRelease';
import { parentFileOf, pomAt } from '../pom/model/pomFile';
import { all, parseXml, readXmlText, textAt, type XmlElement } from '../pom/xml';
import type { JdkRange } from './jdk';
import { mavenSettingsFile } from './maven';
import { STACK_JDKS } from './stack';
import type { Toolchain } from './toolchain';

/** A Maven module, as far as it can be known without running Maven. */
export interface Project {
  file: string;
  folder: string;
  /** Where Maven must run to see the modules beside it. */
  root: string;
  /** Every local pom that can bear on it. */
  poms: string[];
  /** The artifactIds of those poms. */
  siblings: string[];
  mentionsFlink: boolean;
  /** The newest Java that its poms compile for; 0 if they do not say. */
  javaRelease: number;
}

interface LocalPom {
  file: string;
  text: string;
  project?: XmlElement;
  modules: string[];
  parent?: string;
}

/** Hadoop before 3.4.3, which most projects have, fails on JDK 23 and later. */
const NEWEST_JDK = 22;

/** The module that a file lies in. */
export async function findProject(file: string): Promise<Project | undefined> {
  const own = pomsAbove(file)[0];
  return own ? projectOf(own) : undefined;
}

export async function projectOf(own: string): Promise<Project> {
  const read = memoised(readLocalPom);

  const parents = await reachable([own], async (pom) => [(await read(pom)).parent ?? []].flat());
  let root = own;
  for (const candidate of [...parents, ...pomsAbove(own)]) {
    if ((await read(candidate)).modules.includes(root)) root = candidate;
  }
  const poms = await reachable([own, root], async (pom) => {
    const { modules, parent } = await read(pom);
    return parent ? [...modules, parent] : modules;
  });

  const locals = await Promise.all(poms.map(read));
  return {
    file: own,
    folder: path.dirname(own),
    root: path.dirname(root),
    poms,
    siblings: locals.flatMap(({ project }) => textAt(project, 'artifactId') ?? []),
    // One that is empty or unreadable may be Flink's all the same.
    mentionsFlink: locals.some(({ text, project }) => !project || /flink/i.test(text)),
    javaRelease: javaReleaseOf(await Promise.all(parents.map(read))),
  };
}

export function jdkRangeOf({ javaRelease }: Project): JdkRange {
  return { oldest: Math.max(STACK_JDKS.oldest, javaRelease), newest: NEWEST_JDK };
}

/** The options for Maven, in the root, to take this module and those that it uses. */
export function selectionOf({ root, folder }: Project): string[] {
  return ['-pl', path.relative(root, folder) || '.', '-am'];
}

/** The files that decide what Maven resolves. */
export function mavenInputsOf({ poms, root }: Project, toolchain: Toolchain): string[] {
  const steering = ['maven.config', 'jvm.config', 'extensions.xml'].map((name) => path.join(root, '.mvn', name));
  return [...poms, ...steering, mavenSettingsFile(toolchain)];
}

function pomsAbove(file: string): string[] {
  const folder = path.dirname(file);
  if (folder === file) return [];
  return [...[path.join(folder, 'pom.xml')].filter(existsSync), ...pomsAbove(folder)];
}

async function readLocalPom(file: string): Promise<LocalPom> {
  let text = '';
  let project: XmlElement | undefined;
  try {
    text = await readXmlText(file);
    project = all(parseXml(text), 'project')[0];
  } catch {
    // Maven will say what is wrong with it.
  }
  const modules = all(project, 'modules/module').flatMap((module) => pomAt(file, module.text) ?? []);
  return { file, text, project, modules, parent: parentFileOf(file, project) };
}

async function reachable(from: string[], next: (pom: string) => Promise<string[]>): Promise<string[]> {
  const found = new Set(from);
  for (const pom of found) (await next(pom)).forEach((each) => found.add(each));
  return [...found];
}

function memoised<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => known.get(key) ?? (known.set(key, compute(key)).get(key) as T);
}
