import { t } from '@vscode/l10n';
import type { Jar } from '../classpath/classpath';
import type { Trait } from '../classpath/traits';
import { add, fixOf, HADOOP_GROUP, HADOOP_UBER, hadoopClientPair, hadoopUber, requireHadoop } from '../fixes/remedies';
import { javaReleaseOf } from '../model/javaRelease';
import { isOnClasspath } from '../model/module';
import { mayUse, onlyWrites, type Patient } from '../patient';
import { isKnownVersion, isWithin, RELEASES } from '../releases';
import { type Complaint, errorIf, type Rule } from '../rule';
import { all, textAt } from '../xml';
import { FIRST_JDK_WITHOUT_GET_SUBJECT } from './jdkMismatch';

export interface HadoopUser {
  name: string;
  jar: Jar;
  isUsed: boolean;
  /** It loads HdfsConfiguration, even for a local folder. */
  needsHdfs: boolean;
  /** The first step that loads a class of MapReduce, if any does. */
  mapReduceStep?: string;
}

export const missingHadoop: Rule = {
  code: 'missing-hadoop',
  title: 'Hadoop is missing, or only partly there',
  about: `Paimon, Iceberg and Flink's Parquet format load Hadoop classes even for a local folder. None of them ships those
classes, and neither does Flink.

| What is missing | What is thrown |
| --- | --- |
| All of it | \`ClassNotFoundException: org.apache.hadoop.conf.Configuration\` |
| \`hadoop-client-runtime\`, beside \`hadoop-client-api\` | \`NoClassDefFoundError: org/apache/hadoop/shaded/…\` |
| The HDFS client, which Iceberg and Paimon before 2.0 load | \`NoClassDefFoundError: …/HdfsConfiguration\` |
| MapReduce, which Parquet's reader loads, but not in Paimon up to 1.0 | \`NoClassDefFoundError: …/FileInputFormat\` |

There are two complete forms. \`flink-shaded-hadoop-2-uber\` is the one that tutorials use. It must come last, with its
dependencies excluded, and it needs [the log4j 1 API](missing-log4j1-api.md). \`hadoop-client-api\` with
\`hadoop-client-runtime\` is Hadoop 3, shades its libraries, and also works on JDK 23 and later.`,
  concerns: 'lack',
  check(patient) {
    const user = hadoopUserIn(patient);
    if (!user) return [];
    const present = patient.classpath.supplier('hadoopCommon');
    return present ? partOfHadoop(patient, user, present) : [noHadoop(patient, user)];
  },
};

export function hadoopUserIn(patient: Patient): HadoopUser | undefined {
  const { classpath, usage } = patient;
  const [paimon, iceberg, parquet] = (['paimon', 'iceberg', 'parquet'] as const).map((trait) =>
    classpath.supplier(trait),
  );
  const users = [
    iceberg && {
      name: 'Iceberg',
      jar: iceberg,
      isUsed: mayUse(patient, 'iceberg'),
      needsHdfs: true,
      mapReduceStep: 'SELECT',
    },
    paimon && {
      name: 'Paimon',
      jar: paimon,
      isUsed: mayUse(patient, 'paimon'),
      needsHdfs: isWithin(paimon.version, { before: '2.0' }),
      mapReduceStep: mapReduceStepOfPaimon(paimon.version),
    },
    parquet && {
      name: 'Parquet',
      jar: parquet,
      isUsed: usage?.factories.has('parquet') ?? false,
      needsHdfs: false,
      mapReduceStep: 'SELECT',
    },
  ];
  return users.find((user) => user?.isUsed) ?? users.find(Boolean);
}

function mapReduceStepOfPaimon(version: string): string | undefined {
  if (isWithin(version, { before: '1.1' })) return undefined;
  return isWithin(version, { before: '1.4' }) ? 'INSERT' : 'SELECT';
}

function noHadoop(patient: Patient, user: HadoopUser): Complaint {
  const { module } = patient;
  const isHadoop = (name = '') => name === HADOOP_UBER || /^hadoop-(client|common)/.test(name);
  const forTests = module.dependencies.filter((declared) => !isOnClasspath(declared) && isHadoop(declared.name));
  const profile = module.profiles.find(
    ({ activity, element }) =>
      activity === 'inactive' &&
      all(element, 'dependencies/dependency').some((each) => isHadoop(textAt(each, 'artifactId'))),
  );
  const step = user.needsHdfs ? 'CREATE CATALOG' : 'INSERT';
  const message = [
    t(
      'Hadoop is missing: {0} will throw ClassNotFoundException: org.apache.hadoop.conf.Configuration. {1} loads Hadoop classes even for a local folder, and does not ship them.',
      step,
      user.name,
    ),
    forTests[0] && t('{0} is in the test scope, which a run does not see.', forTests[0].name),
    profile && t('The profile "{0}" has it, but is not active.', profile.id),
  ];
  const uber = fixOf(t("Add Hadoop 2's uber jar, with the logging that it needs"), hadoopUber(patient));
  const pair = fixOf(t("Add Hadoop 3's client pair"), hadoopClientPair());
  const hasHadoop3Parts = patient.classpath.jars.some(({ group }) => group === HADOOP_GROUP);
  const prefersPair =
    hasHadoop3Parts || user.name !== 'Paimon' || javaReleaseOf(module.lineage) >= FIRST_JDK_WITHOUT_GET_SUBJECT;
  const fixes = [...add(patient, forTests, true), ...(prefersPair ? [pair, uber] : [uber, pair])];
  return { severity: errorIf(user.isUsed), message: message.filter(Boolean).join(' '), at: user.jar, fixes };
}

function partOfHadoop(patient: Patient, user: HadoopUser, present: Jar): Complaint[] {
  const version = isKnownVersion(present.version) ? present.version : RELEASES.hadoop;
  const hdfs = isWithin(version, { before: '2.8' }) ? 'hadoop-hdfs' : 'hadoop-hdfs-client';
  const parts: { trait: Trait; isNeeded: boolean; artifact: string; step: string; absent: string }[] = [
    {
      trait: 'hadoopRuntime',
      isNeeded: present.name === 'hadoop-client-api',
      artifact: 'hadoop-client-runtime',
      step: user.needsHdfs ? 'CREATE CATALOG' : 'INSERT',
      absent: 'org/apache/hadoop/shaded/com/ctc/wstx/io/InputBootstrapper',
    },
    {
      trait: 'hadoopHdfs',
      isNeeded: user.needsHdfs,
      artifact: hdfs,
      step: 'CREATE CATALOG',
      absent: 'org/apache/hadoop/hdfs/HdfsConfiguration',
    },
    {
      trait: 'hadoopMapReduce',
      isNeeded: user.mapReduceStep !== undefined,
      artifact: 'hadoop-mapreduce-client-core',
      step: user.mapReduceStep ?? '',
      absent: 'org/apache/hadoop/mapreduce/lib/input/FileInputFormat',
    },
  ];
  const lacking = parts.filter(({ trait, isNeeded }) => isNeeded && !patient.classpath.has(trait));
  const [first] = lacking;
  if (!first) return [];
  const names = lacking.map(({ artifact }) => artifact);
  const message = t(
    'Only part of Hadoop is here: {0} will throw NoClassDefFoundError: {1}. Beside {2}, {3} needs {4}.',
    first.step,
    first.absent,
    present.name,
    user.name,
    names.join(', '),
  );
  const fix = fixOf(t('Add {0} {1}', names.join(', '), version), requireHadoop(version, ...names));
  const neverReads = first.trait === 'hadoopMapReduce' && onlyWrites(patient);
  return [{ severity: errorIf(user.isUsed && !neverReads), message, at: user.jar, fixes: [fix] }];
}
