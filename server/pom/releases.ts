// What has been released, and what goes with what. The facts are in releases.json.

import { compare } from 'compare-versions';
import { minorOf } from '../toolchain/stack';
import type { Coordinates } from './model/module';
import releases from './releases.json';

export const RELEASES = releases;
export const FLINK_GROUP = 'org.apache.flink';

export type Lake = keyof typeof releases.connectors;

export interface VersionRange {
  from?: string;
  before?: string;
}

interface LakeReleases {
  /** No earlier release has a connector for this Flink. */
  first?: string;
  /** Best first. A mirror may lack any of them. */
  fitting: string[];
}

/** The modules that are released with Flink, and so share its version. */
const CORE_MODULE =
  /^flink-(core(-api)?|java|scala|annotations|optimizer|clients|runtime(-web)?|streaming-(java|scala)|table-(common|api-[\w-]+?|planner(-loader|-blink)?|runtime(-blink)?)|connector-(base|files|datagen)|csv|json|(sql-)?(avro|parquet|orc)|cep|statebackend-\w+?|metrics-\w+?|test-utils|s3-fs-\w+)(_2\.1\d)?$/;
const LAKE_CONNECTOR = /^(paimon|iceberg|fluss)-flink-(?:runtime-)?(\d\.\d+)$/;

const matches = (name: string) => (entry: { match: string }) => new RegExp(`^(?:${entry.match})$`).test(name);
const numbersOf = (version: string) => /^\d{1,9}(\.\d{1,9}){0,2}/.exec(version)?.[0];

export const isKnownVersion = (version: string): boolean => /^\d+\.\d[\w.-]*$/.test(version);
export const withoutScala = (name: string): string => name.replace(/_2\.1\d$/, '');

/** A version that is not known is within no range but the one without bounds. */
export function isWithin(version: string, { from, before }: VersionRange): boolean {
  const numbers = numbersOf(version);
  if (!numbers) return !from && !before;
  return (!from || compare(numbers, from, '>=')) && (!before || compare(numbers, before, '<'));
}

export function isNewerThanKnown(product: keyof typeof releases.newest, version: string): boolean {
  const minor = numbersOf(minorOf(version));
  return minor !== undefined && compare(minor, releases.newest[product], '>');
}

export function isCoreModule({ group, name }: Coordinates): boolean {
  return group === FLINK_GROUP && CORE_MODULE.test(name);
}

export function asLakeConnector({ group, name }: Coordinates): { lake: Lake; flinkMinor: string } | undefined {
  const [, lake, flinkMinor = ''] = LAKE_CONNECTOR.exec(name) ?? [];
  return lake && group.endsWith(`.${lake}`) ? { lake: lake as Lake, flinkMinor } : undefined;
}

export function lakeReleases(lake: Lake, flinkMinor: string): LakeReleases | undefined {
  return (releases.connectors[lake].byFlink as Partial<Record<string, LakeReleases>>)[flinkMinor];
}

/** A lake's connectors for a Flink, best first. The release that the project has leads, if it can have one. */
export function lakeConnectors(lake: Lake, flink: string, current?: string): Coordinates[] {
  const [group = '', name = ''] = releases.connectors[lake].artifact.replace('{flinkMinor}', minorOf(flink)).split(':');
  const { first, fitting = [] } = lakeReleases(lake, minorOf(flink)) ?? {};
  const kept =
    current && fitting.length > 0 && isKnownVersion(current) && isWithin(current, { from: first }) ? [current] : [];
  return [...new Set([...kept, ...fitting])]
    .map((version) => ({ group, name, version }))
    .filter((connector) => !brokenPair(connector));
}

export function brokenPair({ name, version }: Coordinates): { throws: string } | undefined {
  return releases.brokenPairs.filter(matches(name)).find((pair) => pair.version === version);
}

/** The versions of a connector that is released apart from this Flink, best first; nothing if it is released with it. */
export function externalisedVersions(name: string, flink: string): string[] | undefined {
  const entry = releases.externalised.find(matches(withoutScala(name)));
  if (!entry || !isWithin(flink, { from: entry.since })) return undefined;
  return (entry.byFlink as Partial<Record<string, string[]>>)[minorOf(flink)] ?? [];
}

/** Set if this Flink has no such module, under any suffix. */
export function absence(name: string, flink: string): (VersionRange & { instead?: string }) | undefined {
  return releases.lifetimes.filter(matches(withoutScala(name))).find((lifetime) => !isWithin(flink, lifetime));
}

/** A Flink module's artifactId at a version: most had a Scala suffix once. */
export function nameAt(name: string, flink: string, scala = '2.12'): string {
  const plain = withoutScala(name);
  const dropped = releases.suffixDropped.find(matches(plain));
  if (!dropped) return name;
  if (isWithin(flink, { from: dropped.at })) return plain;
  return `${plain}_${isWithin(flink, { from: '1.15' }) ? '2.12' : scala}`;
}

export function latestFlink(minor: string): string {
  return releases.flink.find((version) => minorOf(version) === minor) ?? `${minor}.0`;
}

/** Whether we know it to be published, so that a repository which lacks it is at fault, and not the pom. */
export function isPublished(artifact: Coordinates): boolean {
  const connector = asLakeConnector(artifact);
  const versions = connector
    ? lakeReleases(connector.lake, connector.flinkMinor)?.fitting
    : isCoreModule(artifact) && releases.flink;
  return (versions || []).includes(artifact.version);
}
