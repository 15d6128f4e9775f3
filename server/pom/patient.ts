import { minorOf } from '../toolchain/stack';
import type { Classpath, Jar } from './classpath/classpath';
import { isDirect } from './classpath/classpath';
import type { Coordinates, Module } from './model/module';
import { asLakeConnector, isCoreModule, isKnownVersion, isNewerThanKnown, latestFlink } from './releases';
import type { Usage } from './usage';

/** What only Maven, and a look at this machine, can add. */
export interface Confirmation {
  jars?: Jar[];
  /** What the repositories do not have. */
  absent: Coordinates[];
  /** The JDK that would build and run it. */
  jdk?: number;
}

/** All that the rules know of a module. */
export interface Patient {
  module: Module;
  classpath: Classpath;
  /** The Flink that most of it is for. Empty if that cannot be known. */
  flink: string;
  usage?: Usage;
  confirmation?: Confirmation;
}

/** Nothing, for a module of which the doctor has nothing to say. */
export function patientOf(facts: Omit<Patient, 'flink'>): Patient | undefined {
  const { module, classpath } = facts;
  const core = classpath.jars.filter(isCoreModule);
  const connectors = classpath.jars.flatMap((jar) => {
    const connector = asLakeConnector(jar);
    return connector ? [{ ...connector, version: jar.version }] : [];
  });
  if (module.packaging === 'pom' || core.length + connectors.length === 0) return undefined;
  const isTooNew =
    core.some(({ version }) => isNewerThanKnown('flink', version)) ||
    connectors.some((each) => isNewerThanKnown('flink', each.flinkMinor) || isNewerThanKnown(each.lake, each.version));
  if (isTooNew) return undefined;
  const wanted = connectors[0]?.flinkMinor;
  return { ...facts, flink: core.length === 0 && wanted ? latestFlink(wanted) : commonestVersion(core, wanted) };
}

/** A tie goes to the one that the lake's connector is for, and then to the first. */
function commonestVersion(core: Jar[], wantedMinor?: string): string {
  const voters = core.some(isDirect) ? core.filter(isDirect) : core;
  const versions = voters.map(({ version }) => version).filter(isKnownVersion);
  const votes = (version: string) =>
    versions.filter((other) => other === version).length + (minorOf(version) === wantedMinor ? 0.5 : 0);
  return [...new Set(versions)].sort((a, b) => votes(b) - votes(a))[0] ?? '';
}

/** A module with no code yet is judged as an application. One whose code creates no environment is a library. */
export function isApplication({ usage }: Patient): boolean {
  return usage?.signs.has('environment') ?? true;
}

export function usesTables({ usage, classpath }: Patient): boolean {
  if (usage) return usage.signs.has('table');
  return (['tableApi', 'paimon', 'iceberg', 'fluss'] as const).some((trait) => classpath.has(trait));
}

/** Whether the code can be expected to use a connector that it has. SQL may come from anywhere. */
export function mayUse({ usage }: Patient, connector: 'paimon' | 'iceberg' | 'fluss' | 'kafka'): boolean {
  return !usage || usage.signs.has(connector) || (usage.signs.has('table') && usage.factories.size === 0);
}

export function onlyWrites({ usage }: Patient): boolean {
  return usage !== undefined && usage.signs.has('writes') && !usage.signs.has('reads');
}
