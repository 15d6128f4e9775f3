import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Entry } from '../common/cache';
import type { Task } from '../common/task';
import { jarEntries } from './jars';
import { runMaven, type Tools } from './maven';
import { identify, pom, tag } from './pomText';

export const DEPENDENCY_PLUGIN = 'org.apache.maven.plugins:maven-dependency-plugin:3.11.0';

export interface Artifact {
  group: string;
  name: string;
  version: string;
  /** A jar, or the class folder of another module of the same project. */
  file: string;
}

/** `group:name:version`, and any `group:name` to leave out from below it. */
export type Dependency = [coordinates: string, ...exclusions: string[]];

export const dependenciesEntry = ({ mavenSettings }: Tools, dependencies: Dependency[]): Entry => ({
  kind: 'artifacts',
  key: [dependencies, mavenSettings],
});

/** Has Maven download these and all that they need. */
export function resolveDependencies(tools: Tools, dependencies: Dependency[], task: Task): Promise<Artifact[]> {
  return tools.cache.get(dependenciesEntry(tools, dependencies), task, async (folder) => {
    const list = path.join(folder, 'dependencies.txt');
    await writeFile(path.join(folder, 'pom.xml'), pomFor(dependencies));
    await runMaven(tools, folder, listingGoal(list), task);
    const artifacts = await takeListing(list);
    const jars = jarsOf(artifacts);
    await jarEntries(tools.cache, jars, task);
    return { value: artifacts, outputs: jars };
  });
}

export function jarsOf(artifacts: Artifact[]): string[] {
  return artifacts.map(({ file }) => file).filter((file) => file.endsWith('.jar'));
}

export function listingGoal(file: string): string[] {
  return [
    `${DEPENDENCY_PLUGIN}:list`,
    '-DoutputAbsoluteArtifactFilename=true',
    '-DoutputEncoding=UTF-8',
    `-DoutputFile=${file}`,
  ];
}

export async function takeListing(file: string): Promise<Artifact[]> {
  const listing = await readFile(file, 'utf8');
  await rm(file);
  return parseListing(listing);
}

const LISTED =
  /^ +(?<group>[^:\s]+):(?<name>[^:\s]+):(?<type>[^:\s]+)(?::[^:\s]+)??:(?<version>[^:\s]+):(?:compile|provided|runtime|system):(?<file>.+?)(?: \(optional\))?(?: -- module .*)? *$/gm;

/** What a run has on its classpath, in order: every scope but test. */
export function parseListing(listing: string): Artifact[] {
  return Array.from(listing.matchAll(LISTED), (line) => line.groups as unknown as Artifact & { type: string })
    .filter(({ type }) => type !== 'pom')
    .map(({ group, name, version, file }) => ({ group, name, version, file }));
}

function pomFor(dependencies: Dependency[]): string {
  const declared = dependencies.map(([coordinates, ...exclusions]) => {
    const excluded = exclusions.map((exclusion) => tag('exclusion', identify(exclusion))).join('');
    // The fourth part here is a classifier.
    const typed = coordinates.replace(/^((?:[^:]+:){3})/, '$1jar:');
    return tag('dependency', identify(typed) + tag('exclusions', excluded));
  });
  return pom('classpath', tag('dependencies', declared.join('\n')));
}
