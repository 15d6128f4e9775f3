import { all } from '../xml';
import { type Coordinates, isOnClasspath, keyOf, type Module } from '../model/module';
import { isKnownVersion, isWithin, nameAt, type VersionRange } from '../releases';
import { Classpath, type Jar } from './classpath';
import known from './known.json';
import type { Trait } from './traits';

/** What the artifacts that match supply and bring. One that has neither is known to matter to no rule. */
interface Knowledge extends VersionRange {
  /** A pattern for `group:name`. */
  match: string;
  traits?: Trait[];
  /** `group:name` at the same version, or `group:name:version`. `{scala}` is the suffix that old Flink modules have. */
  brings?: string[];
  /** What its own pom keeps out of all that it brings. */
  excludes?: string[];
}

const KNOWLEDGE = (known as Knowledge[]).map((entry) => ({ ...entry, pattern: new RegExp(`^(?:${entry.match})$`) }));
const ANY_KNOWN = new RegExp(KNOWLEDGE.map(({ pattern }) => pattern.source).join('|'));
const PARENTS_WITHOUT_DEPENDENCIES = /^(org\.springframework\.boot:spring-boot-starter-parent|org\.apache:apache)$/;

/** The classpath as far as the pom's text tells. As in Maven, the nearest of two paths to an artifact wins. */
export function foreseeClasspath(module: Module): Classpath {
  const jars: Jar[] = [];
  const unknowns = unreadPartsOf(module);
  const seen = new Set(module.dependencies.filter(({ isPlainJar }) => isPlainJar).map(keyOf));
  const queue = module.dependencies.filter(isOnClasspath).map((next) => ({ next, via: keyOf(next) }));
  for (const { next, via } of queue) {
    const { group, name, version } = next;
    const ofName = next.isPlainJar ? knowledgeOf(keyOf(next)) : [];
    const dependsOnVersion = ofName.some(({ from, before }) => from ?? before);
    if (ofName.length === 0 || (dependsOnVersion && !isKnownVersion(version))) unknowns.push(name);
    const applying = ofName.filter((entry) => isWithin(version, entry));
    if (next.isPlainJar)
      jars.push({ group, name, version, via, traits: applying.flatMap(({ traits = [] }) => traits) });

    const exclusions = [...next.exclusions, ...applying.flatMap(({ excludes = [] }) => excludes)];
    for (const brought of applying.flatMap(({ brings = [] }) => brings).map((text) => broughtBy(next, text))) {
      const managed = module.managed.get(keyOf(brought));
      if (seen.has(keyOf(brought)) || managed?.scope === 'test' || isExcluded(brought, exclusions)) continue;
      seen.add(keyOf(brought));
      queue.push({ next: { ...next, ...brought, exclusions, version: managed?.version || brought.version }, via });
    }
  }
  return new Classpath(jars, unknowns);
}

function knowledgeOf(key: string) {
  return ANY_KNOWN.test(key) ? KNOWLEDGE.filter(({ pattern }) => pattern.test(key)) : [];
}

function broughtBy(parent: Coordinates, text: string): Coordinates {
  const [group = '', name = '', version = parent.version] = text.split(':');
  const scala = /_(2\.1\d)$/.exec(parent.name)?.[1];
  return {
    group,
    name: name.endsWith('{scala}') ? nameAt(name.replace('{scala}', ''), version, scala) : name,
    version,
  };
}

function isExcluded({ group, name }: Coordinates, exclusions: string[]): boolean {
  return [`${group}:${name}`, `${group}:*`, `*:${name}`, '*:*'].some((pattern) => exclusions.includes(pattern));
}

function unreadPartsOf({ remoteParent, profiles }: Module): string[] {
  const undecided = profiles.filter(
    ({ activity, element }) => activity === 'undecided' && all(element, 'dependencies/dependency').length > 0,
  );
  const parents = remoteParent && !PARENTS_WITHOUT_DEPENDENCIES.test(keyOf(remoteParent)) ? [remoteParent.name] : [];
  return [...parents, ...undecided.map(({ id }) => `<profile> ${id}`)];
}
