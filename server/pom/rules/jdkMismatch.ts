import { t } from '@vscode/l10n';
import { installHint } from '../../toolchain/installHint';
import { isDirect } from '../classpath/classpath';
import { banish, fixOf, HADOOP_GROUP, HADOOP_UBER, hadoopClientPair } from '../fixes/remedies';
import { javaReleaseOf } from '../model/javaRelease';
import type { Patient } from '../patient';
import { asLakeConnector, isCoreModule, isWithin, RELEASES } from '../releases';
import type { Complaint, Rule } from '../rule';

export const FIRST_JDK_WITHOUT_GET_SUBJECT = 23;
const NEWEST_LTS_FOR_OLD_HADOOP = 21;

export const jdkMismatch: Rule = {
  code: 'jdk-mismatch',
  title: 'The JDK does not fit',
  about: `| Case | What happens |
| --- | --- |
| The pom compiles for a newer Java than any JDK here | javac stops with "invalid target release" |
| A jar needs a newer Java: 11 for Flink 2 and Iceberg 1.7, 17 for Iceberg 1.11 | \`UnsupportedClassVersionError\` |
| Java 23 or later, with Hadoop before 3.4.3 | \`UnsupportedOperationException: getSubject is not supported\` |

Lakelab's own Run avoids the last one for Paimon, by setting \`security.delegation.tokens.enabled=false\`.`,
  concerns: 'run',
  check(patient) {
    const release = javaReleaseOf(patient.module.lineage);
    return [noSuchJdk(patient, release), tooOldForJars(patient, release), tooNewForHadoop(patient, release)].flatMap(
      (complaint) => complaint ?? [],
    );
  },
};

const compileFor = (from: number, to: number) =>
  fixOf(t('Compile for Java {0}', to), { type: 'setJavaRelease', from, to });

function noSuchJdk({ confirmation, module }: Patient, release: number): Complaint | undefined {
  const jdk = confirmation?.jdk;
  if (!jdk || release <= jdk) return undefined;
  const message = t(
    'This pom compiles for Java {0}, and the JDK here is {1}. javac will stop with "invalid target release".',
    release,
    jdk,
  );
  const at = [...module.properties.definitions.values()].find(({ element }) => element.text === String(release));
  return { severity: 'error', message, at, fixes: [compileFor(release, jdk)] };
}

function tooOldForJars({ classpath, confirmation }: Patient, release: number): Complaint | undefined {
  const iceberg = classpath.jars.find((jar) => asLakeConnector(jar)?.lake === 'iceberg');
  const flink = classpath.jars.find(isCoreModule);
  const needs = [
    { jar: iceberg, from: '1.11', java: 17 },
    { jar: iceberg, from: '1.7', java: 11 },
    { jar: flink, from: '2.0', java: 11 },
  ];
  const { jar, java = 0 } = needs.find((need) => need.jar && isWithin(need.jar.version, need)) ?? {};
  if (!jar) return undefined;
  const need = t(
    '{0} {1} needs Java {2}, and an older JDK throws UnsupportedClassVersionError.',
    jar.name,
    jar.version,
    java,
  );
  if (confirmation?.jdk && confirmation.jdk < java) {
    const message = `${need} ${t('The JDK here is {0}.', confirmation.jdk)} ${installHint('jdk')}`;
    return { severity: 'error', message, at: jar, fixes: [] };
  }
  if (release === 0 || release >= java) return undefined;
  const message = `${need} ${t('This pom compiles for Java {0}, which leads an IDE to choose such a JDK.', release)}`;
  return { severity: 'warning', message, at: jar, fixes: [compileFor(release, java)] };
}

function tooNewForHadoop({ classpath }: Patient, release: number): Complaint | undefined {
  const hadoop = classpath.supplier('hadoopCommon');
  const isOld = hadoop && (hadoop.name === HADOOP_UBER || isWithin(hadoop.version, { before: RELEASES.hadoop }));
  if (release < FIRST_JDK_WITHOUT_GET_SUBJECT || !isOld) return undefined;
  const message = t(
    'This pom compiles for Java {0}, where {1} {2} does not work: the first job will throw "getSubject is not supported". Hadoop {3} is the first that runs there.',
    release,
    hadoop.name,
    hadoop.version,
    RELEASES.hadoop,
  );
  const others = classpath.jars
    .filter((jar) => jar === hadoop || (isDirect(jar) && jar.group === HADOOP_GROUP))
    .filter(({ name }) => !/^hadoop-client-(api|runtime)$/.test(name));
  const upgrade = fixOf(
    t("Use Hadoop {0}'s client pair", RELEASES.hadoop),
    others.flatMap((jar) => banish(jar).changes),
    hadoopClientPair(),
  );
  return { severity: 'error', message, at: hadoop, fixes: [upgrade, compileFor(release, NEWEST_LTS_FOR_OLD_HADOOP)] };
}
