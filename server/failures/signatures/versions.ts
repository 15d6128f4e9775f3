import { t } from '@vscode/l10n';
import type { Line } from '../log';
import type { Signature } from '../signature';

const mixedFlink = () =>
  t(
    'A jar is built for another Flink than the one that runs. Put all Flink modules at one version, and use connectors for it: the suffix of paimon-flink-2.2, or the end of 5.0.0-2.2, names their Flink.',
  );

const thrownBy =
  (caller: RegExp) =>
  ({ frames }: Line) =>
    caller.test(frames.find((frame) => !/^(java|jdk|sun)\./.test(frame)) ?? '');

/** Jars that do not fit together, or do not exist. */
export const VERSIONS: Signature[] = [
  {
    code: 'flink-version-mismatch',
    missingClass: /^org\.apache\.flink\.shaded\.(guava\d+)\./,
    explain: (name) =>
      t(
        "One jar wants Flink's {0}, and the classpath has another generation, so it is built for another Flink. Put all Flink modules at one version, and use connectors for that version. An exclusion only moves the error.",
        name,
      ),
  },
  {
    code: 'flink-version-mismatch',
    missingClass:
      /^org\.apache\.flink\.(?:streaming\.api\.functions\.(?:sink\.(?:Rich)?SinkFunction|source\.\w*SourceFunction)|api\.connector\.sink(?:2\.(?:Sink\$InitContext|StatefulSink|TwoPhaseCommittingSink)|\.\w+)|table\.(?:sources|sinks)\.\w+|api\.common\.time\.Time)/,
    explain: () =>
      t(
        'A jar that is built for Flink 1 runs on Flink 2, which has removed this class. Use the connector for your Flink, such as paimon-flink-2.2 or flink-connector-kafka 5.0.0-2.2, and put all Flink modules at one version.',
      ),
  },
  {
    code: 'conflicting-kafka-connectors',
    text: /(?:ClassCastException|NoSuchMethodError).*org\.apache\.flink\.kafka\.shaded/,
    missingClass: /^org\.apache\.(?:flink\.kafka\.shaded|kafka\.common\.utils)\./,
    explain: () =>
      t(
        "There are two forms of the Kafka connector, or two versions of Kafka's client. Keep either flink-connector-kafka or flink-sql-connector-kafka, and the newer kafka-clients.",
      ),
  },
  {
    code: 'scala-version-mismatch',
    text: /NoSuchMethodError: (?:'[^' ]+ )?scala\./,
    missingClass: /^scala\..*\$class$/,
    explain: () =>
      t(
        'Jars for two Scala versions share the classpath. Use one suffix, such as _2.12, throughout, and the scala-library that matches.',
      ),
  },
  {
    code: 'conflicting-parquet',
    text: /NoSuchMethodError: (?:'[^' ]+ )?org\.apache\.parquet\./,
    explain: () =>
      t(
        'There are two versions of Parquet on the classpath. Exclude one parquet-hadoop, or use only the shaded bundles of Paimon and Iceberg.',
      ),
  },
  {
    code: 'paimon-version-mismatch',
    text: /NoSuchMethodError: (?:'[^' ]+ )?org\.apache\.paimon\.|ServiceConfigurationError: org\.apache\.paimon\..*not a subtype/,
    explain: () =>
      t(
        'There are two copies of Paimon on the classpath; some bundles of other projects have one inside. Keep one copy, or one version.',
      ),
  },
  {
    code: 'flink-version-mismatch',
    text: /(?:NoSuchMethod|AbstractMethod|IncompatibleClassChange|NoSuchField)Error.*org[./]apache[./]flink[./]/,
    missingClass:
      /^org\.apache\.flink\.(?:table\.planner\.delegation\.ParserFactory|table\.legacy\.|streaming\.api\.functions\.\w+\.legacy\.)/,
    explain: mixedFlink,
  },
  {
    code: 'flink-version-mismatch',
    text: /NoSuchFieldError/,
    when: ({ frames: [thrower = ''] }) => /^org\.apache\.(flink|(paimon|iceberg|fluss)\.flink)\./.test(thrower),
    explain: mixedFlink,
  },
  {
    // The planner looks up the functions of its generated code by reflection.
    code: 'flink-version-mismatch',
    text: /NoSuchMethodException: org\.apache\.flink\.table\./,
    frame: /\.planner\.codegen\./,
    explain: mixedFlink,
  },
  {
    // A module never lacks what it is built on, unless that is at another version. Hive's catalog is a jar apart.
    code: 'flink-version-mismatch',
    missingClass:
      /^org\.apache\.flink\.table\.(?:api|catalog|connector|delegation|expressions|functions|operations|types)\.(?!hive|bridge)/,
    when: thrownBy(/^org\.apache\.flink\.table\./),
    explain: mixedFlink,
  },
  {
    code: 'flink-version-mismatch',
    missingClass: /^org\.apache\.flink\.(?:core|configuration)\./,
    when: thrownBy(/^org\.apache\.flink\.(?:table|streaming\.api|runtime|client)\./),
    explain: mixedFlink,
  },
  {
    code: 'no-such-artifact',
    text: /(?:Could not find artifact|Failure to find) ([\w.-]+:[\w.:-]*\w)/,
    explain: (name) =>
      t(
        "Maven's repositories have no {0}. Check the version. Most Flink modules lost their Scala suffix in 1.15, flink-java is gone in 2.0, and connectors have versions such as 5.0.0-2.2.",
        name,
      ),
  },
  {
    code: 'no-such-artifact',
    text: /([\w.-]{1,200}:[\w.:-]{1,200}) was not found in .* during a previous attempt/,
    explain: (name) =>
      t('Maven remembers that its repositories had no {0}. Check the version, and run mvn -U to try again.', name),
  },
];
