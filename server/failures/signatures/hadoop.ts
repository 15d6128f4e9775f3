import { t } from '@vscode/l10n';
import { onlyLogged, type Signature } from '../signature';

const WINUTILS =
  /HADOOP_HOME (?:and|or) hadoop\.home\.dir are (?:unset|not set)|(?:Did not find|Could not locate .{0,200})\s?winutils/;

/** Hadoop, Hive and object stores. */
export const HADOOP: Signature[] = [
  {
    code: 'missing-hadoop',
    text: /Hadoop is not in the classpath\/dependencies|Hadoop cannot be found in the Classpath|Hadoop FS is not available/,
    when: (line, incident) => onlyLogged(line, incident) && !incident.isThrown,
    weight: 'harmless',
    explain: () =>
      t(
        'This line is harmless: Flink only notes that it has no Hadoop. Paimon and Iceberg do need it, and will say so with an exception.',
      ),
  },
  {
    code: 'missing-hadoop',
    missingClass: /^org\.apache\.hadoop\.(?:conf|fs|io|security|util)\./,
    explain: () =>
      t(
        'Hadoop is missing. Paimon, Iceberg and Parquet load its classes even for a local folder, and do not ship them. Add hadoop-client-api with hadoop-client-runtime, or flink-shaded-hadoop-2-uber.',
      ),
  },
  {
    code: 'missing-hadoop',
    missingClass: /^org\.apache\.hadoop\.shaded\./,
    explain: () =>
      t(
        'Only part of Hadoop is there: hadoop-client-api needs hadoop-client-runtime, which has its shaded libraries. Add that, at the same version.',
      ),
  },
  {
    code: 'missing-hadoop',
    missingClass: /^org\.apache\.hadoop\.hdfs\./,
    explain: () =>
      t(
        'Hadoop, or its HDFS client, is missing. That is loaded even for a local folder. Add hadoop-hdfs-client and hadoop-mapreduce-client-core, or use hadoop-client.',
      ),
  },
  {
    code: 'missing-hadoop',
    missingClass: /^org\.apache\.hadoop\.mapred(?:uce)?\./,
    explain: () =>
      t(
        "Only part of Hadoop is there. Parquet's reader loads a class of MapReduce. Add hadoop-mapreduce-client-core, or use hadoop-client.",
      ),
  },
  {
    code: 'missing-log4j1-api',
    missingClass: /^org\.apache\.log4j\./,
    explain: () =>
      t(
        'The log4j 1 API is missing. Hadoop 2 calls it as it initialises, and log4j 2 alone does not supply it. Add log4j-1.2-api.',
      ),
  },
  {
    code: 'missing-log4j1-api',
    text: /Could not initialize class org\.apache\.hadoop\.security\.UserGroupInformation/,
    weight: 'hint',
    explain: () =>
      t(
        'Hadoop failed to initialise earlier, most often because the log4j 1 API is missing. The first failure in the log says why.',
      ),
  },
  {
    code: 'native-hadoop-library',
    text: /Unable to load native-hadoop library/,
    weight: 'harmless',
    explain: () => t('This is harmless. Hadoop uses its Java classes in place of the native ones.'),
  },
  {
    code: 'missing-winutils',
    text: WINUTILS,
    when: (line, incident) =>
      onlyLogged(line, incident) ||
      (incident.lines.some(({ frames }) => frames.some((frame) => frame.endsWith('Shell.<clinit>'))) &&
        incident.lines.length === 1),
    weight: 'harmless',
    explain: () =>
      t(
        "This is only logged, and harmless unless a later exception has it as its cause. Hadoop looks for winutils.exe on Windows, and Paimon's local files do not need it.",
      ),
  },
  {
    code: 'missing-winutils',
    text: WINUTILS,
    explain: () =>
      t(
        "Hadoop's local file system needs winutils.exe on Windows. Set HADOOP_HOME to a folder that has bin/winutils.exe for your Hadoop version, or work in WSL.",
      ),
  },
  {
    code: 'missing-hadoop-dll',
    text: /UnsatisfiedLinkError.*NativeIO\$Windows/,
    explain: () =>
      t('hadoop.dll is missing, or is for another Hadoop version. Put the right one on the PATH, or work in WSL.'),
  },
  {
    code: 'hadoop-shadows-libraries',
    text: /NoSuchMethodError.*(org\.apache\.commons\.(?:cli|math3|io|compress|lang3))\./,
    explain: (name) =>
      t(
        "An old copy of {0} comes first on the classpath, most often from Hadoop's uber jar. Declare that jar last, or the newer library before it. An exclusion cannot reach inside a jar.",
        name,
      ),
  },
  {
    code: 'hadoop-shadows-libraries',
    text: /NoSuchFieldError:.*Companion/,
    explain: () =>
      t('An old copy of okio comes first on the classpath, most often from Hadoop. Declare the newer okio before it.'),
  },
  {
    code: 'missing-file-io',
    text: /Could not find a file io implementation for scheme '(\w+)'/,
    explain: (name) =>
      t(
        "Paimon cannot reach {0}://. Add its plugin, such as paimon-s3 or paimon-oss, at Paimon's version, and set the access keys, without which the plugin is passed over.",
        name,
      ),
  },
  {
    code: 'missing-file-system',
    text: /Could not find a file system implementation for scheme '(\w+)'/,
    explain: (name) =>
      t(
        'Flink cannot reach {0}://. Add flink-s3-fs-hadoop for s3, or Hadoop for hdfs, as an ordinary dependency. The advice about a plugins folder is for a cluster.',
        name,
      ),
  },
  {
    code: 'missing-file-system',
    text: /No FileSystem for scheme:? "?(file|hdfs)\b/,
    explain: (name) =>
      t(
        'Hadoop has lost the list of its file systems, and so cannot find {0}://. In a packaged jar, merge the service files with ServicesResourceTransformer.',
        name,
      ),
  },
  {
    code: 'missing-file-system',
    text: /No FileSystem for scheme:? "?(\w+)/,
    explain: (name) => t('Hadoop has no file system for {0}://. For S3, add hadoop-aws and write s3a://.', name),
  },
  {
    code: 'missing-aws-sdk',
    text: /Cannot initialize FileIO.*S3FileIO/,
    missingClass: /^software\.amazon\.awssdk\./,
    explain: () =>
      t("Iceberg's S3FileIO needs the AWS SDK, which its runtime jar does not have. Add iceberg-aws-bundle."),
  },
  {
    code: 'missing-hive',
    missingClass: /^org\.apache\.hadoop\.hive\./,
    explain: () =>
      t(
        "The catalog is set to use a Hive metastore, and Hive's client is missing. Add flink-sql-connector-hive or hive-exec. To learn with, a filesystem or hadoop catalog needs neither.",
      ),
  },
];
