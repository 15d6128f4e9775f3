import { BARE, COMPLETE, flink, hadoop, log4j, PAIMON, sqlOn, UBER, without } from './doctor';

const NO_HADOOP = without(COMPLETE, 'hadoop');
const LOGGING = [log4j('slf4j-impl'), log4j('core')];
export const ON_120 = [...sqlOn('1.20.3'), flink('connector-files', '1.20.3'), ...LOGGING, hadoop('client-runtime')];
export const PAIMON_131 = 'org.apache.paimon:paimon-flink-1.20:1.3.1';
export const ICEBERG = 'org.apache.iceberg:iceberg-flink-runtime-1.20:1.10.1';

const inLake = (options) => [
  `CREATE CATALOG lake WITH (${options}, 'warehouse' = 'WAREHOUSE')`,
  'CREATE DATABASE lake.db',
  'CREATE TABLE lake.db.t (id INT)',
  'INSERT INTO lake.db.t VALUES (4711)',
  'SELECT * FROM lake.db.t',
];
export const IN_PAIMON = inLake("'type' = 'paimon'");
export const IN_ICEBERG = inLake("'type' = 'iceberg', 'catalog-type' = 'hadoop'");
export const NO_LAKE = ['SELECT 4711'];
/** Planning loads the connector's classes, and needs no broker. */
export const IN_KAFKA = [
  `CREATE TABLE t (id INT) WITH ('connector' = 'kafka', 'topic' = 't', 'format' = 'json',
    'properties.bootstrap.servers' = 'unused', 'scan.startup.mode' = 'earliest-offset')`.replace('\n   ', ''),
  'EXPLAIN INSERT INTO t VALUES (4711)',
  'EXPLAIN SELECT * FROM t',
];

const KAFKA_SQL = [...sqlOn(), flink('json')];
const swap = (dependencies, name, other) => dependencies.map((each) => (each.includes(name) ? other : each));

/**
 * Each has the error's code, and is a complete Paimon project unless it says otherwise. The run fails at `step`.
 * `throws` is in both the finding and the run's output, so the prediction is checked too.
 */
export const BROKEN_POMS = [
  {
    name: 'the bare pom',
    code: 'missing-hadoop',
    others: ['missing-connector-files'],
    dependencies: BARE,
    step: 'INSERT',
    throws: 'ClassNotFoundException: org.apache.hadoop.conf.Configuration',
    isSample: true,
  },
  {
    name: 'Paimon 1 without Hadoop',
    code: 'missing-hadoop',
    dependencies: [PAIMON_131, ...without(ON_120, 'hadoop')],
    step: 'CREATE CATALOG',
    throws: 'ClassNotFoundException: org.apache.hadoop.conf.Configuration',
  },
  {
    name: 'Iceberg without Hadoop',
    code: 'missing-hadoop',
    dependencies: [ICEBERG, ...without(ON_120, 'hadoop')],
    statements: IN_ICEBERG,
    step: 'CREATE CATALOG',
    throws: 'ClassNotFoundException: org.apache.hadoop.conf.Configuration',
  },
  {
    name: "Hadoop's client API alone",
    code: 'missing-hadoop',
    dependencies: [...NO_HADOOP, hadoop('client-api')],
    step: 'INSERT',
    throws: 'org/apache/hadoop/shaded/com/ctc/wstx/io/InputBootstrapper',
  },
  {
    name: 'Hadoop without MapReduce',
    code: 'missing-hadoop',
    dependencies: [...NO_HADOOP, hadoop('common')],
    step: 'SELECT',
    throws: 'org/apache/hadoop/mapreduce/lib/input/FileInputFormat',
  },
  {
    name: 'Iceberg without the HDFS client',
    code: 'missing-hadoop',
    dependencies: [ICEBERG, ...without(ON_120, 'hadoop'), hadoop('common')],
    statements: IN_ICEBERG,
    step: 'CREATE CATALOG',
    throws: 'org/apache/hadoop/hdfs/HdfsConfiguration',
  },
  {
    name: 'the uber jar with log4j 2 alone',
    code: 'missing-log4j1-api',
    dependencies: [...NO_HADOOP, UBER],
    step: 'INSERT',
    throws: 'NoClassDefFoundError: org/apache/log4j/Level',
  },
  {
    name: 'Paimon without connector-files',
    code: 'missing-connector-files',
    dependencies: without(COMPLETE, 'files'),
    step: 'SELECT',
    throws: 'SingleThreadMultiplexSourceReaderBase',
  },
  {
    name: 'Iceberg without connector-files',
    code: 'missing-connector-files',
    dependencies: [ICEBERG, ...without(ON_120, 'files')],
    statements: IN_ICEBERG,
    step: 'SELECT',
    throws: 'RecordEmitter',
  },
  {
    name: 'Kafka without connector-base',
    code: 'missing-connector-base',
    dependencies: [...KAFKA_SQL, flink('connector-kafka', '5.0.0-2.2')],
    statements: IN_KAFKA,
    step: 'EXPLAIN INSERT',
    throws: 'org/apache/flink/connector/base',
  },
  {
    name: 'no clients',
    code: 'missing-clients',
    dependencies: without(COMPLETE, 'flink-clients'),
    step: 'INSERT',
    throws: 'No ExecutorFactory found to execute the application',
  },
  {
    name: 'no planner',
    code: 'missing-planner',
    dependencies: without(sqlOn(), 'planner'),
    statements: NO_LAKE,
    step: 'TableEnvironment.create',
    throws: 'org.apache.flink.table.delegation.ExecutorFactory',
  },
  {
    name: 'two planners',
    code: 'conflicting-planners',
    dependencies: [...sqlOn(), flink('table-planner-loader')],
    statements: NO_LAKE,
    step: 'TableEnvironment.create',
    throws: "Multiple factories for identifier 'default'",
  },
  {
    name: 'the loader without the runtime',
    code: 'missing-table-runtime',
    dependencies: [...without(sqlOn(), 'planner', 'table-runtime'), flink('table-planner-loader')],
    statements: NO_LAKE,
    step: 'TableEnvironment.create',
    throws: 'MappingProvider',
  },
  {
    name: "Paimon's library alone",
    code: 'missing-connector',
    dependencies: swap(COMPLETE, PAIMON, 'org.apache.paimon:paimon-bundle:2.0.0'),
    step: 'CREATE CATALOG',
    throws: "Could not find any factory for identifier 'paimon'",
  },
  {
    name: 'a Kafka table without its connector',
    code: 'missing-connector',
    dependencies: KAFKA_SQL,
    statements: IN_KAFKA,
    step: 'EXPLAIN INSERT',
    throws: "Could not find any factory for identifier 'kafka'",
  },
  {
    name: 'Paimon for Flink 2 on Flink 1',
    code: 'flink-version-mismatch',
    dependencies: [PAIMON, ...ON_120],
    step: 'TableEnvironment.create',
    throws: 'NoClassDefFoundError',
  },
  {
    name: 'Kafka for Flink 1 on Flink 2',
    code: 'flink-version-mismatch',
    dependencies: [...KAFKA_SQL, flink('connector-base'), flink('connector-kafka', '3.4.0-1.20')],
    statements: IN_KAFKA,
    step: 'EXPLAIN INSERT',
    throws: 'NoClassDefFoundError',
  },
  {
    name: 'the table runtime of the Flink before',
    code: 'flink-version-mismatch',
    dependencies: swap(sqlOn(), 'table-runtime', flink('table-runtime', '2.1.1')),
    statements: NO_LAKE,
    step: 'TableEnvironment.create',
    throws: 'NoClassDefFoundError',
  },
  {
    name: 'clients that bring an older flink-core',
    code: 'flink-version-mismatch',
    dependencies: swap(sqlOn('1.20.3'), 'clients', flink('clients', '1.19.3')),
    statements: NO_LAKE,
    step: 'TableEnvironment.create',
    throws: 'NoClassDefFoundError',
  },
  {
    name: 'a Scala suffix that is gone',
    code: 'no-such-artifact',
    dependencies: swap(sqlOn(), 'clients', flink('clients_2.12')),
    statements: NO_LAKE,
    step: 'Maven',
    throws: 'Could not find artifact',
  },
  {
    name: 'old Hadoop on Java 25',
    code: 'jdk-mismatch',
    dependencies: COMPLETE,
    properties: { 'maven.compiler.source': 25, 'maven.compiler.target': 25 },
    jdk: 25,
    step: 'INSERT',
    throws: 'getSubject is not supported',
  },
  {
    name: 'a Java that is newer than the JDK',
    code: 'jdk-mismatch',
    dependencies: sqlOn(),
    properties: { 'maven.compiler.source': 21, 'maven.compiler.target': 21 },
    statements: NO_LAKE,
    step: 'Maven',
    throws: 'invalid target release',
  },
  {
    name: 'a logging loop',
    code: 'logging-loop',
    dependencies: [...sqlOn(), ...LOGGING, log4j('to-slf4j')],
    statements: NO_LAKE,
    step: 'TableEnvironment.create',
    throws: 'log4j-to-slf4j',
  },
  {
    name: "Iceberg's plain connector without Dropwizard",
    code: 'missing-dropwizard-metrics',
    dependencies: ['org.apache.iceberg:iceberg-flink-1.20:1.10.1', ...ON_120],
    statements: IN_ICEBERG,
    step: 'INSERT',
    throws: 'NoClassDefFoundError',
  },
].map((broken) => ({ statements: IN_PAIMON, jdk: 17, others: [], ...broken }));
