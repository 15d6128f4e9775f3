import data from './modules.json';
import { isRelocated } from './names';

/** What Maven knows a jar by. */
export interface Module {
  group: string;
  name: string;
  version: string;
}

export const MAIN_GROUPS = data.mainGroups;

/** These go into a pom and into file names, so they have no other characters. */
export function asModule({ group, name, version }: Partial<Module>): Module | undefined {
  if (!group || !name || !version) return undefined;
  return [group, name, version].every((part) => /^\w[\w.+-]*$/.test(part)) ? { group, name, version } : undefined;
}

export function parsePomProperties(text: string): Module | undefined {
  const value = (key: string) => new RegExp(String.raw`^${key}[ \t]*=[ \t]*(\S+)`, 'm').exec(text)?.[1];
  return asModule({ group: value('groupId'), name: value('artifactId'), version: value('version') });
}

/** Flink's jars have no pom.properties, but their manifests have the group and the version. */
export function moduleOfManifest(fileName: string, manifest: string): Module | undefined {
  const value = (key: string) => new RegExp(String.raw`^Implementation-${key}: (\S+)`, 'm').exec(manifest)?.[1];
  const version = value('Version');
  const name = fileName.replace(/\.jar$/, '').replace(`-${version ?? ''}`, '');
  return asModule({ group: value('Vendor-Id'), name, version });
}

/** The modules that went into a fat jar that does not list them. */
export function unlistedIn(module: Module): Module[] {
  const names = (data.unlisted as Partial<Record<string, string[]>>)[module.name] ?? [];
  return names.map((name) => ({ ...module, name }));
}

/** Those of a jar's modules that a class can have come from. A group is most often the start of its packages. */
export function possibleOwners(className: string, modules: Module[]): Module[] {
  const [own, ...inside] = modules;
  if (!own) return [];
  if (isRelocated(className)) return [own];
  const isAkin = ({ group }: Module) => className.startsWith(`${group.split('.', 3).join('.')}.`);
  const likely = inside.filter(modules.some(isAkin) ? isAkin : ({ group }) => group !== own.group);
  return bundlesLast([own, ...likely]);
}

/** A bundle's sources repeat those of its modules, whose names say more. */
export function bundlesLast(modules: Module[]): Module[] {
  const isBundle = ({ name }: Module) => Number(name.endsWith('-bundle'));
  return modules.toSorted((a, b) => isBundle(a) - isBundle(b));
}

export const describeModule = ({ name, version }: Module): string => `${name} ${version}`;

export function decompilerFor(jdk: number): Module {
  const { version = '' } = data.decompilers.find(({ oldestJdk }) => oldestJdk <= jdk) ?? data.decompilers.at(-1) ?? {};
  return { group: 'org.vineflower', name: 'vineflower', version };
}
