import path from 'node:path';
import { all, childOf, textAt } from '../xml';
import type { Lineage } from './lineage';
import type { Located, PomFile } from './pomFile';
import { type Profile, profilesOf } from './profiles';
import { Properties } from './properties';

export interface Coordinates {
  group: string;
  name: string;
  /** Empty, or with a `${property}` in it, where it cannot be known without Maven. */
  version: string;
}

/** A `<dependency>`, with its properties filled in and dependencyManagement applied. */
export interface Declared extends Coordinates, Located {
  scope: string;
  /** False for a test-jar, a pom or a jar with a classifier, whose contents the name does not tell. */
  isPlainJar: boolean;
  /** Each is `group:name`, where either can be `*`. */
  exclusions: string[];
  managed?: Declared;
}

/** What Maven would make of a pom, as far as the files on this disk tell. */
export interface Module {
  pom: PomFile;
  lineage: Lineage;
  /** Each pom's active profiles and the pom itself, with those that win first. */
  sections: Located[];
  profiles: Profile[];
  properties: Properties;
  packaging: string;
  /** In classpath order, in every scope. */
  dependencies: Declared[];
  managed: Map<string, Declared>;
  /** A parent that is not on this disk. */
  remoteParent?: Coordinates;
}

export const keyOf = ({ group, name }: Pick<Coordinates, 'group' | 'name'>): string => `${group}:${name}`;

/** A provided jar is there when the program runs, and a test jar is not. */
export const isOnClasspath = ({ scope }: Declared): boolean => scope !== 'test';

export function moduleOf(lineage: Lineage): Module {
  const [pom] = lineage;
  const profiles = lineage.flatMap((each) => profilesOf(each, path.dirname(pom.file)));
  const sections = lineage.flatMap((each) => [
    ...profiles.filter((profile) => profile.pom === each && profile.activity === 'active').reverse(),
    { pom: each, element: each.project },
  ]);
  const properties = new Properties(pom, sections);
  const managed = gather(sections, 'dependencyManagement/dependencies/dependency', properties);
  const dependencies = [...gather(sections, 'dependencies/dependency', properties)].map(([key, declared]) => {
    const management = managed.get(key);
    return {
      ...declared,
      version: declared.version || (management?.version ?? ''),
      scope: declared.scope || management?.scope || 'compile',
      exclusions: declared.exclusions.length > 0 ? declared.exclusions : (management?.exclusions ?? []),
      managed: management,
    };
  });
  const topmost = lineage.at(-1) ?? pom;
  const parent = childOf(topmost.project, 'parent');
  return {
    pom,
    lineage,
    sections,
    profiles,
    properties,
    packaging: properties.fill(textAt(pom.project, 'packaging') ?? 'jar'),
    dependencies,
    managed,
    remoteParent: parent && readDependency({ pom: topmost, element: parent }, properties),
  };
}

export function declaredIn({ dependencies }: Module, key: string): Declared | undefined {
  return dependencies.find((declared) => declared.isPlainJar && keyOf(declared) === key);
}

export function readDependency({ pom, element }: Located, properties: Properties): Declared {
  const valueOf = (name: string, of = element) => properties.fill(textAt(of, name) ?? '');
  return {
    pom,
    element,
    group: valueOf('groupId'),
    name: valueOf('artifactId'),
    version: valueOf('version'),
    scope: valueOf('scope'),
    isPlainJar: !valueOf('classifier') && ['', 'jar'].includes(valueOf('type')),
    exclusions: all(element, 'exclusions/exclusion').map(
      (exclusion) => `${valueOf('groupId', exclusion)}:${valueOf('artifactId', exclusion)}`,
    ),
  };
}

/** A pom's own come before its profiles' and its parent's. Within one pom, the last of two declarations wins. */
function gather(sections: Located[], elementPath: string, properties: Properties): Map<string, Declared> {
  const gathered = new Map<string, Declared>();
  for (const pom of new Set(sections.map((section) => section.pom))) {
    for (const section of sections.filter((each) => each.pom === pom).reverse()) {
      for (const element of all(section.element, elementPath)) {
        const declared = readDependency({ pom, element }, properties);
        const variant = declared.isPlainJar ? [] : [textAt(element, 'type'), textAt(element, 'classifier')];
        const key = [keyOf(declared), ...variant].join(':');
        if ((gathered.get(key)?.pom ?? pom) === pom) gathered.set(key, declared);
      }
    }
  }
  return gathered;
}
