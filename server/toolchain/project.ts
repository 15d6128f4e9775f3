import { existsSync } from 'node:fs';
import path from 'node:path';
import { all, parseXml, readXmlText, textAt, type XmlElement } from '../pom/xml';

/** A Maven module, as far as it can be known without running Maven. */
export interface Project {
  folder: string;
  /** Where Maven must run to see the modules beside it. */
  root: string;
  /** Every local pom that can bear on it. */
  poms: string[];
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

const RELEASE_PROPERTIES = ['maven.compiler.release', 'maven.compiler.target', 'java.version', 'target.java.version'];

/** The module that a file lies in. */
export async function findProject(file: string): Promise<Project | undefined> {
  const own = pomsAbove(file)[0];
  if (!own) return undefined;
  const read = memoised(readLocalPom);

  const parents = await reachable([own], async (pom) => [(await read(pom)).parent ?? []].flat());
  let root = own;
  for (const candidate of [...parents, ...pomsAbove(file)]) {
    if ((await read(candidate)).modules.includes(root)) root = candidate;
  }
  const poms = await reachable([own, root], async (pom) => {
    const { modules, parent } = await read(pom);
    return parent ? [...modules, parent] : modules;
  });

  return {
    folder: path.dirname(own),
    root: path.dirname(root),
    poms,
    // One that is empty or unreadable may be Flink's all the same.
    mentionsFlink: (await Promise.all(poms.map(read))).some(({ text }) => !text.trim() || /flink/i.test(text)),
    javaRelease: javaReleaseOf(await Promise.all(parents.map(read))),
  };
}

/** `lineage` is a pom and then its parents. Profiles are left out: most of them follow the JDK, and ask for none. */
function javaReleaseOf(lineage: LocalPom[]): number {
  const inherited = (elementPath: string) => lineage.flatMap(({ project }) => all(project, elementPath));
  const property = (name: string) => inherited(`properties/${name}`)[0]?.text ?? '';
  const configured = [...inherited('build/plugins/plugin'), ...inherited('build/pluginManagement/plugins/plugin')]
    .filter((plugin) => textAt(plugin, 'artifactId') === 'maven-compiler-plugin')
    .flatMap((plugin) => textAt(plugin, 'configuration/release') ?? textAt(plugin, 'configuration/target') ?? []);
  const releases = [...configured.slice(0, 1), ...RELEASE_PROPERTIES.map(property)]
    .map((value) => value.replace(/\$\{(.+?)\}/, (_, name: string) => property(name)))
    .filter((value) => /^\d\d$/.test(value));
  return Math.max(0, ...releases.map(Number));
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
  const pomAt = (relative: string) => {
    const place = path.resolve(path.dirname(file), relative);
    return [place.endsWith('.xml') ? place : path.join(place, 'pom.xml')].filter(existsSync);
  };
  const parentPath = all(project, 'parent')[0] && (textAt(project, 'parent/relativePath') ?? '..');
  const modules = all(project, 'modules/module').flatMap((module) => pomAt(module.text));
  return { file, text, project, modules, parent: parentPath ? pomAt(parentPath)[0] : undefined };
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
