import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explain, SIGNATURES } from '../../server/failures/explain';

const SEEDED = { seed: 20270104, numRuns: 300 };
const missing = (name) => `java.lang.NoClassDefFoundError: ${name}`;
const flink = (message) => `org.apache.flink.table.api.ValidationException: ${message}`;
const thrown = (message) => `java.lang.RuntimeException: ${message}`;
const noFactory = (name, kind) =>
  flink(
    `Could not find any factory for identifier '${name}' that implements 'org.apache.flink.table.factories.${kind}' in the classpath.`,
  );

const CAUSES = [
  ['missing-clients', 'java.lang.IllegalStateException: No ExecutorFactory found to execute the application.'],
  [
    'missing-planner',
    flink(
      "Could not find any factories that implement 'org.apache.flink.table.delegation.ExecutorFactory' in the classpath.",
    ),
  ],
  [
    'conflicting-planners',
    flink(
      "Multiple factories for identifier 'default' that implement 'org.apache.flink.table.delegation.ExecutorFactory' found in the classpath.",
    ),
  ],
  ['missing-table-runtime', missing('org/apache/flink/shaded/com/jayway/jsonpath/spi/mapper/MappingProvider')],
  ['provided-not-on-classpath', missing('org/apache/flink/streaming/api/environment/StreamExecutionEnvironment')],
  [
    'missing-connector-files',
    missing('org/apache/flink/connector/base/source/reader/SingleThreadMultiplexSourceReaderBase'),
  ],
  [
    'missing-connector-files',
    'java.lang.ClassNotFoundException: org.apache.flink.connector.file.src.reader.BulkFormat$RecordIterator',
  ],
  [
    'missing-connector-base',
    `${missing('org/apache/flink/connector/base/DeliveryGuarantee')}\n\tat org.apache.flink.connector.kafka.sink.KafkaSinkBuilder.<init>(KafkaSinkBuilder.java:1)`,
  ],
  ['missing-connector', noFactory('paimon', 'CatalogFactory')],
  ['missing-connector', noFactory('json', 'DeserializationFormatFactory')],
  ['missing-connector', noFactory('kafka', 'DynamicTableFactory')],
  [
    'shade-drops-service-files',
    flink(
      "Could not find any factories that implement 'org.apache.flink.table.factories.DynamicTableSourceFactory' in the classpath.",
    ),
  ],
  ['missing-web-ui', '{"errors":["Unable to load requested file /index.html."]}'],
  ['missing-state-backend', thrown('Cannot find configured state backend factory class: x')],
  ['missing-dropwizard-metrics', missing('com/codahale/metrics/Reservoir')],
  [
    'planner-in-job-jar',
    'java.lang.ClassCastException: org.codehaus.janino.CompilerFactory cannot be cast to org.codehaus.commons.compiler.ICompilerFactory',
  ],
  ...[
    'conf/Configuration',
    'hdfs/HdfsConfiguration',
    'mapreduce/lib/input/FileInputFormat',
    'shaded/com/ctc/wstx/io/InputBootstrapper',
  ].map((name) => ['missing-hadoop', missing(`org/apache/hadoop/${name}`)]),
  ['missing-log4j1-api', missing('org/apache/log4j/Level')],
  ['missing-winutils', 'java.io.FileNotFoundException: HADOOP_HOME and hadoop.home.dir are unset.'],
  [
    'missing-hadoop-dll',
    'java.lang.UnsatisfiedLinkError: org.apache.hadoop.io.nativeio.NativeIO$Windows.access0(Ljava/lang/String;I)Z',
  ],
  [
    'hadoop-shadows-libraries',
    "java.lang.NoSuchMethodError: 'org.apache.commons.cli.Option$Builder org.apache.commons.cli.Option.builder(java.lang.String)'",
  ],
  ['missing-file-io', thrown("Could not find a file io implementation for scheme 's3' in the classpath.")],
  ['missing-file-system', thrown("Could not find a file system implementation for scheme 's3'.")],
  ['missing-file-system', 'java.io.IOException: No FileSystem for scheme: file'],
  ['missing-aws-sdk', missing('software/amazon/awssdk/services/s3/S3Client')],
  ['missing-hive', missing('org/apache/hadoop/hive/conf/HiveConf')],
  ['flink-version-mismatch', missing('org/apache/flink/streaming/api/functions/sink/SinkFunction')],
  ['flink-version-mismatch', missing('org/apache/flink/shaded/guava31/com/google/common/collect/Iterables')],
  [
    'flink-version-mismatch',
    'java.lang.NoSuchMethodException: org.apache.flink.table.utils.DateTimeUtils.toTime()\n\tat org.apache.flink.table.planner.codegen.calls.BuiltInMethods$.<init>(A.scala:1)',
  ],
  [
    'flink-version-mismatch',
    `${missing('org/apache/flink/table/catalog/MaterializedTableEnricher')}\n\tat org.apache.flink.table.catalog.CatalogManager.newBuilder(A.java:1)`,
  ],
  [
    'flink-version-mismatch',
    `${missing('org/apache/flink/core/execution/CheckpointingMode')}\n\tat org.apache.flink.streaming.api.environment.ExecutionCheckpointingOptions.<clinit>(A.java:1)`,
  ],
  ['flink-version-mismatch', 'java.lang.NoSuchMethodError: org.apache.flink.table.api.TableColumn.isGenerated()Z'],
  [
    'flink-version-mismatch',
    'java.lang.NoSuchFieldError: MATERIALIZED_TABLE\n\tat org.apache.fluss.flink.utils.FlinkConversions.toFlussTable(A.java:1)',
  ],
  [
    'scala-version-mismatch',
    'java.lang.NoSuchMethodError: scala.Predef$.refArrayOps([Ljava/lang/Object;)[Ljava/lang/Object;',
  ],
  ['conflicting-parquet', 'java.lang.NoSuchMethodError: org.apache.parquet.hadoop.ParquetFileReader.<init>()V'],
  [
    'paimon-version-mismatch',
    "java.lang.NoSuchMethodError: 'void org.apache.paimon.fs.FileIO.setRuntimeContext(java.util.Map)'",
  ],
  ['conflicting-kafka-connectors', missing('org/apache/kafka/common/utils/ThreadUtils')],
  [
    'no-such-artifact',
    '[ERROR] Could not find artifact org.apache.flink:flink-streaming-java_2.12:jar:1.19.0 in central',
  ],
  [
    'closed-jdk-module',
    thrown('Unable to make field x accessible: module java.base does not "opens java.util" to unnamed module'),
  ],
  ['jdk-mismatch', 'java.lang.UnsupportedOperationException: getSubject is not supported'],
  [
    'jdk-mismatch',
    'java.lang.UnsupportedClassVersionError: A has been compiled by a more recent version of the Java Runtime (class file version 55.0)',
  ],
  [
    'rocksdb-native-library',
    'java.lang.UnsatisfiedLinkError: /tmp/librocksdbjni-osx.jnilib: incompatible architecture',
  ],
  ['logging-loop', thrown('log4j-slf4j-impl cannot be present with log4j-to-slf4j')],
  ['heartbeat-timeout', 'java.util.concurrent.TimeoutException: Heartbeat of TaskManager with id 1 timed out.'],
  [
    'too-few-network-buffers',
    'java.io.IOException: Insufficient number of network buffers: required 9, but only 1 available.',
  ],
  ['rest-port-taken', 'java.net.BindException: Could not start rest endpoint on any port in port range 8081'],
  [
    'too-few-slots',
    'org.apache.flink.runtime.NoResourceAvailableException: Could not acquire the minimum required resources.',
  ],
  ['empty-topology', thrown('No operators defined in streaming topology. Cannot execute.')],
  ['erased-lambda-type', thrown("The generic type parameters of 'Collector' are missing.")],
  ['malformed-file-uri', "java.io.IOException: Found local file path with authority 'C:' in path 'file://C:/a'"],
  ['several-statements', thrown('only single statement supported')],
  [
    'foreign-connector-in-catalog',
    thrown("Paimon Catalog only supports paimon tables, but you specify 'connector'= 'kafka'"),
  ],
  ['sink-materializer', thrown('Sink materializer must not be used with Paimon sink.')],
  ['unsupported-checkpoint-mode', thrown('Paimon sink currently does not support unaligned checkpoints.')],
  ['adaptive-parallelism', thrown("Paimon Sink does not support Flink's Adaptive Parallelism mode.")],
  ['no-changelog-producer', thrown("Partial update streaming reading is not supported. You can use 'lookup'")],
  ['batch-only-statement', thrown('UPDATE statement is not supported for streaming mode now.')],
  [
    'append-only-sink',
    thrown("Table sink 't' doesn't support consuming update changes which is produced by node GroupAggregate"),
  ],
  ['reserved-word', thrown('Encountered "timestamp" at line 1, column 27.')],
  ['conflicting-catalog-options', thrown('Cannot create catalog c, both catalog-type and catalog-impl are set')],
  ['unparsable-csv', thrown('Fail to deserialize at field: id.')],
  ['unparsable-csv', thrown("Parsing error for column 1 of row 'id,name' originated by IntParser")],
  ['unparsable-csv', thrown('Row length mismatch. 2 fields expected but was 1.')],
  ['unparsable-csv', 'org.apache.flink.api.common.io.ParseException: Row too short: 1'],
  ['kafka-unreachable', 'org.apache.kafka.common.errors.TimeoutException: Timed out waiting for a node assignment.'],
  ['kafka-no-offsets', thrown('Undefined offset with no reset policy for partitions: [a-0]')],
  [
    'kafka-transaction-timeout',
    thrown('The transaction timeout is larger than the maximum value allowed by the broker'),
  ],
  ['fluss-unreachable', thrown('Failed to initialize fluss client connection to bootstrap servers')],
  [
    'service-not-asked-for',
    'org.apache.kafka.common.config.ConfigException: Invalid url in bootstrap.servers: ${kafka}',
  ],
  ['disk-full', 'java.io.IOException: No space left on device'],
  ['disk-full', 'java.io.IOException: There is not enough space on the disk'],
  ['not-writable', 'java.io.FileNotFoundException: /w/t/data-0.parquet (Read-only file system)'],
  ['not-writable', 'java.io.IOException: Mkdirs failed to create file:/w/default.db/t/schema'],
  ['no-permission', 'java.io.FileNotFoundException: C:\\w\\t\\data-0.parquet (拒绝访问。)'],
  ['no-permission', 'java.nio.file.AccessDeniedException: /w/t/snapshot/LATEST'],
];

const HARMLESS = [
  ['missing-slf4j-binding', 'SLF4J: Failed to load class "org.slf4j.impl.StaticLoggerBinder".'],
  ['conflicting-slf4j-bindings', 'SLF4J: Class path contains multiple SLF4J bindings.'],
  ['missing-log-configuration', 'log4j:WARN No appenders could be found for logger (a).'],
  ['jdk-warning', 'WARNING: An illegal reflective access operation has occurred'],
  ['native-hadoop-library', '10:00 WARN NativeCodeLoader - Unable to load native-hadoop library for your platform'],
  ['missing-hadoop', '10:00 INFO FileSystem - Hadoop is not in the classpath/dependencies.'],
  [
    'missing-winutils',
    '10:00 WARN Shell - Did not find winutils.exe: {}\njava.io.FileNotFoundException: HADOOP_HOME and hadoop.home.dir are unset.',
  ],
  [
    'cluster-shut-down',
    '10:00 WARN CollectResultFetcher - Failed to get job status\njava.lang.IllegalStateException: MiniCluster is not yet running or has already been shut down.',
  ],
  [
    'closed-class-loader',
    'Exception in thread "Thread-5" java.lang.IllegalStateException: Trying to access closed classloader.',
  ],
];

const codes = (log) => explain(log).map(({ code }) => code);
const wrapped = (cause) =>
  `org.apache.flink.util.FlinkException: Job failed\n\tat a.B.c(B.java:1)\nCaused by: ${cause}\n\tat d.E.f(E.java:2)\n\t... 6 more\n`;

test.each(CAUSES)('%s: %s', (code, line) => {
  for (const log of [line, wrapped(line)]) expect(explain(log)).toMatchObject([{ code, isHarmless: false }]);
});

test.each(HARMLESS)('%s is harmless', (code, log) => {
  expect(explain(log)).toMatchObject([{ code, isHarmless: true, message: expect.stringContaining('harmless') }]);
});

test('every code has a sample', () => {
  const sampled = [...CAUSES, ...HARMLESS].map(([code]) => code);
  expect(SIGNATURES.map(({ code }) => code).filter((code) => !sampled.includes(code))).toEqual([]);
});

describe('the order', () => {
  const planner = flink('Could not instantiate the executor. Make sure a planner module is on the classpath');

  test('the deepest cause wins over its wrapper, which counts only when cut off', () => {
    expect(codes(`${planner}\nCaused by: ${CAUSES[2][1]}`)).toEqual(['conflicting-planners']);
    expect(codes(`${planner}\nCaused by: java.lang.NullPointerException`)).toEqual(['unknown']);
    expect(codes(planner)).toEqual(['missing-planner']);
  });

  test('the first failure leads, and harmless lines come last', () => {
    const log = [HARMLESS[0][1], wrapped(missing('org/apache/log4j/Level')), wrapped(CAUSES[0][1])].join('\n');
    expect(codes(log)).toEqual(['missing-log4j1-api', 'missing-clients', 'missing-slf4j-binding']);
  });

  test('a harmless line is not blamed for a failure that is not known', () => {
    const log = `${HARMLESS[0][1]}\n${wrapped('java.sql.SQLException: no jdbc:x?password=hunter22')}`;
    expect(codes(log)).toEqual(['unknown', 'missing-slf4j-binding']);
    expect(explain(log)[0].message).toMatch(/SQLException: no jdbc:x\?password=\*+$/);
  });
});

test('prefixes, colours, line ends, escapes and noise change nothing', async () => {
  const prefixed = (prefix) => (log) => log.replace(/^/gm, prefix);
  const disguises = [
    ...['2027-01-04 10:00:00,123 ERROR [main] a.B - ', '[INFO] ', '> ', 'jobmanager-1  | ', '\x1b[31m'].map(prefixed),
    (log) => log.replaceAll('\n', '\r\n'),
    (log) => JSON.stringify({ level: 'ERROR', trace: log }),
    (log) => log.slice(log.indexOf('\tat')),
    (log) => log.replace('Error: ', 'Error:\n'),
  ];
  const property = fc.property(
    fc.constantFrom(...CAUSES),
    fc.constantFrom(...disguises),
    fc.lorem(),
    ([code, line], disguise, noise) => {
      expect(codes(`${noise}\n${disguise(wrapped(line))}\n${noise}`)[0]).toBe(code);
    },
  );
  await fc.assert(property, SEEDED);
});

test('any other text is unknown', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 300 }), (text) => void expect(codes(text)).toEqual(['unknown'])),
    SEEDED,
  );
  expect(codes(`${'a.'.repeat(2_000_000)}\n`.repeat(3))).toEqual(['unknown']);
});
