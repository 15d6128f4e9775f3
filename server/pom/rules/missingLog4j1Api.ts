import { t } from '@vscode/l10n';
import { HADOOP_UBER, log4j1Api } from '../fixes/remedies';
import { isWithin } from '../releases';
import { errorIf, type Rule } from '../rule';
import { hadoopUserIn } from './missingHadoop';

/** From here on Flink asks Hadoop for delegation tokens at the start of every cluster, whatever the job. */
const FIRST_FLINK_THAT_CALLS_HADOOP = '1.16';

export const missingLog4j1Api: Rule = {
  code: 'missing-log4j1-api',
  title: 'Hadoop 2 needs the log4j 1 API',
  about: `Hadoop 2 calls log4j 1 as it initialises, and its uber jar does not contain it. The first job fails with
\`NoClassDefFoundError: org/apache/log4j/Level\`, and later ones with "Could not initialize class
org.apache.hadoop.security.UserGroupInformation".

log4j 2 alone does not help. Its bridge \`log4j-1.2-api\` does, and so does \`reload4j\`. Hadoop 3's client pair needs neither.

While Hadoop is missing altogether this is a warning, since it is the next error if you choose the uber jar.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, flink } = patient;
    if (classpath.has('log4j1')) return [];
    const [hadoop, user] = [classpath.supplier('hadoopCommon'), hadoopUserIn(patient)];
    const fixes = [log4j1Api(patient)];
    if (!hadoop) {
      const message = t(
        "The log4j 1 API is missing. Once Hadoop 2's uber jar is added, INSERT will throw NoClassDefFoundError: org/apache/log4j/Level. Hadoop 3's client pair does not need it.",
      );
      return user ? [{ severity: 'warning', message, at: user.jar, fixes }] : [];
    }
    if (hadoop.name !== HADOOP_UBER && !isWithin(hadoop.version, { before: '3.0' })) return [];
    const message = t(
      'The log4j 1 API is missing: the first job, such as an INSERT, will throw NoClassDefFoundError: org/apache/log4j/Level. Hadoop 2 calls it as it initialises, and log4j 2 alone does not supply it.',
    );
    return [
      { severity: errorIf(isWithin(flink, { from: FIRST_FLINK_THAT_CALLS_HADOOP })), message, at: hadoop, fixes },
    ];
  },
};
