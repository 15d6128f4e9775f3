// The fixes that rules share.

import { t } from '@vscode/l10n';
import type { Jar } from '../classpath/classpath';
import { isDirect } from '../classpath/classpath';
import { type Coordinates, declaredIn, isOnClasspath, keyOf } from '../model/module';
import type { Patient } from '../patient';
import { externalisedVersions, FLINK_GROUP, isKnownVersion, isWithin, nameAt, RELEASES } from '../releases';
import type { Change, Fix } from './change';

export const HADOOP_GROUP = 'org.apache.hadoop';
export const HADOOP_UBER = 'flink-shaded-hadoop-2-uber';
const LOG4J_GROUP = 'org.apache.logging.log4j';

export const fixOf = (title: string, ...changes: (Change | Change[])[]): Fix => ({ title, changes: changes.flat() });

/** Those that the repositories have, as far as Maven has told. */
export function available({ confirmation }: Patient, candidates: Coordinates[]): Coordinates[] {
  const isAbsent = (one: Coordinates) =>
    confirmation?.absent.some((absent) => keyOf(absent) === keyOf(one) && absent.version === one.version);
  return candidates.filter((candidate) => !isAbsent(candidate));
}

export function scalaOf({ classpath }: Patient): string | undefined {
  return classpath.named(/^flink-.*_2\.1\d$/)?.name.slice(-4);
}

/** A module or connector of Flink's, under the name and at the version that suit the project. */
export function flinkArtifacts(patient: Patient, name: string): Coordinates[] {
  const versions = externalisedVersions(name, patient.flink) ?? [patient.flink].filter(Boolean);
  const named = nameAt(name, patient.flink, scalaOf(patient));
  return available(
    patient,
    versions.map((version) => ({ group: FLINK_GROUP, name: named, version })),
  );
}

/** No fix, if there is no candidate. */
export function add(patient: Patient, [artifact]: Coordinates[], isOfCluster = false): Fix[] {
  if (!artifact) return [];
  const declared = declaredIn(patient.module, keyOf(artifact));
  const title =
    declared && !isOnClasspath(declared)
      ? t('Move {0} out of the test scope', artifact.name)
      : t('Add {0} {1}', artifact.name, artifact.version);
  return [fixOf(title, { type: 'require', artifact, isOfCluster })];
}

/** One that a cluster has in its lib folder. */
export function addFlinkModule(patient: Patient, name: string): Fix[] {
  return add(patient, flinkArtifacts(patient, name), true);
}

export function banish(jar: Jar): Fix {
  const title = isDirect(jar)
    ? t('Remove {0}', jar.name)
    : t('Exclude {0} from {1}', jar.name, jar.via.replace(/.*:/, ''));
  return fixOf(title, { type: 'banish', key: keyOf(jar), via: jar.via });
}

export function replace(jar: Jar, [artifact]: Coordinates[]): Fix[] {
  if (!artifact) return [];
  const { name, version } = artifact;
  const title = t('Use {0} {1}', name, version);
  if (isDirect(jar)) return [fixOf(title, { type: 'replace', key: keyOf(jar), name, version })];
  return [fixOf(title, name === jar.name ? [] : banish(jar).changes, { type: 'require', artifact })];
}

export function requireHadoop(version: string, ...names: string[]): Change[] {
  return names.map((name) => ({
    type: 'require',
    artifact: { group: HADOOP_GROUP, name, version },
    isOfCluster: true,
  }));
}

export function hadoopClientPair(): Change[] {
  return requireHadoop(RELEASES.hadoop, 'hadoop-client-api', 'hadoop-client-runtime');
}

export function hadoopUber(patient: Patient): Change[] {
  const artifact = { group: FLINK_GROUP, name: HADOOP_UBER, version: RELEASES.hadoopUber };
  const logging = patient.classpath.has('log4j1') ? [] : log4j1Api(patient).changes;
  return [...logging, { type: 'require', artifact, isOfCluster: true, isUber: true }];
}

export function usesSlf4j2({ classpath }: Patient): boolean {
  return isWithin(classpath.named('slf4j-api')?.version ?? '', { from: '1.8' });
}

/** Logging as Flink's distribution has it. */
export function log4j2Set(patient: Patient, ...more: string[]): Change[] {
  const binding = usesSlf4j2(patient) ? 'log4j-slf4j2-impl' : 'log4j-slf4j-impl';
  return [...requireLog4j2(patient, binding, 'log4j-api', 'log4j-core', ...more), { type: 'addLogConfiguration' }];
}

/** The log4j 1 API, in the form that suits the logging which the project has. */
export function log4j1Api(patient: Patient): Fix {
  const { classpath } = patient;
  const hasLogger =
    classpath.has('slf4j1Binding') || classpath.has('slf4j2Binding') || classpath.named('log4j-to-slf4j');
  if (!hasLogger)
    return fixOf(t('Add log4j-1.2-api, with log4j 2 and a log4j2.properties'), log4j2Set(patient, 'log4j-1.2-api'));
  // This binding calls parts of log4j 1 that a bridge leaves out.
  if (classpath.named(/^slf4j-(log4j12|reload4j)$/) && !classpath.named('log4j-core')) {
    const artifact = { group: 'ch.qos.reload4j', name: 'reload4j', version: RELEASES.reload4j };
    return fixOf(t('Add {0} {1}', artifact.name, artifact.version), { type: 'require', artifact, isOfCluster: true });
  }
  return fixOf(t('Add log4j-1.2-api'), requireLog4j2(patient, 'log4j-1.2-api'));
}

function requireLog4j2({ classpath }: Patient, ...names: string[]): Change[] {
  const present = classpath.jars.find(({ group, version }) => group === LOG4J_GROUP && isKnownVersion(version));
  const version = present?.version ?? RELEASES.log4j;
  return names.map((name) => ({ type: 'require', artifact: { group: LOG4J_GROUP, name, version }, isOfCluster: true }));
}
