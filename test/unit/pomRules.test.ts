import { describe, expect, test } from 'vitest';
import { RULES } from '../../server/pom/rules';
import { BARE, COMPLETE, flink, hadoop, log4j, PAIMON, sqlOn, UBER, visit, without } from '../support/doctor';
import { MAIN, mainClass, pom } from '../support/poms';

const NO_HADOOP = without(COMPLETE, 'hadoop');
const LOGGING = [log4j('slf4j-impl'), log4j('core')];
const ON_120 = [...sqlOn('1.20.3'), flink('connector-files', '1.20.3'), ...LOGGING];
const PAIMON_131 = 'org.apache.paimon:paimon-flink-1.20:1.3.1';
const ICEBERG = 'org.apache.iceberg:iceberg-flink-runtime-1.20';
const KAFKA = flink('connector-kafka', '5.0.0-2.2');
const SHADE = '<build><plugins><plugin><artifactId>maven-shade-plugin</artifactId></plugin></plugins></build>';
const TABLES = 'TableEnvironment.create(settings)';
const app = (code) => ({ [MAIN]: mainClass(code) });

/** Each is the dependencies, the verdicts, and any more of the pom and its folder. */
const CASES = {
  'a complete pom': [COMPLETE, []],
  'the bare pom': [
    BARE,
    [
      'error missing-hadoop on paimon-flink-2.2',
      'warning missing-log4j1-api on paimon-flink-2.2',
      'error missing-connector-files on paimon-flink-2.2',
    ],
  ],
  'the uber jar with log4j 2 alone': [
    [...NO_HADOOP, UBER],
    [
      'error missing-log4j1-api on flink-shaded-hadoop-2-uber',
      'warning conflicting-slf4j-bindings on flink-shaded-hadoop-2-uber',
    ],
  ],
  'the uber jar first': [
    [UBER, ...without(NO_HADOOP, 'log4j'), 'log4j:log4j:1.2.17'],
    ['warning hadoop-shadows-libraries on flink-shaded-hadoop-2-uber'],
  ],
  'the client API alone': [[...NO_HADOOP, hadoop('client-api')], ['error missing-hadoop on paimon-flink-2.2']],
  'hadoop-common alone': [
    [...without(NO_HADOOP, 'log4j'), hadoop('common')],
    ['error missing-hadoop on paimon-flink-2.2'],
  ],
  'hadoop-client': [[...without(NO_HADOOP, 'log4j'), hadoop('client')], []],
  'connector-base in place of files': [
    [...without(COMPLETE, 'files'), flink('connector-base')],
    ['error missing-connector-files on paimon-flink-2.2'],
  ],
  'connector-base beside files': [
    [...COMPLETE, flink('connector-base')],
    ['information redundant-connector-base on flink-connector-base'],
  ],
  'files for tests only': [
    [...without(COMPLETE, 'files'), `${flink('connector-files')}:test`],
    ['error missing-connector-files on paimon-flink-2.2'],
  ],
  'everything provided': [COMPLETE.map((each) => `${each}:provided`), []],
  'no clients': [without(COMPLETE, 'flink-clients'), ['error missing-clients on flink-table-api-java-bridge']],
  'clients through the web UI': [[...without(COMPLETE, 'flink-clients'), flink('runtime-web')], []],
  'no planner': [without(COMPLETE, 'planner'), ['error missing-planner on flink-table-api-java-bridge']],
  'two planners': [
    [...COMPLETE, flink('table-planner-loader')],
    ['error conflicting-planners on flink-table-planner-loader'],
  ],
  'the loader without the runtime': [
    [...without(COMPLETE, 'planner', 'table-runtime'), flink('table-planner-loader')],
    ['error missing-table-runtime on flink-table-planner-loader'],
  ],
  'the planner, which brings the runtime': [without(COMPLETE, 'table-runtime'), []],
  "Paimon's library alone": [
    ['org.apache.paimon:paimon-bundle:2.0.0', ...without(COMPLETE, 'paimon')],
    ['error missing-connector on paimon-bundle'],
  ],
  'a format that the code names': [
    COMPLETE,
    ['error missing-connector on flink-table-api-java-bridge'],
    {},
    app(`${TABLES}.executeSql("… 'format' = 'csv'");`),
  ],
  'Paimon for Flink 1': [
    [PAIMON_131, ...without(COMPLETE, 'paimon')],
    ['error flink-version-mismatch on paimon-flink-1.20'],
  ],
  'Paimon for the Flink before': [
    ['org.apache.paimon:paimon-flink-1.19:1.0.1', ...ON_120, hadoop('client-runtime')],
    ['warning flink-version-mismatch on paimon-flink-1.19'],
  ],
  'clients of Flink 1': [
    [...without(COMPLETE, 'flink-clients'), flink('clients', '1.20.3')],
    ['error flink-version-mismatch on flink-clients'],
  ],
  'files of Flink 1': [
    [...without(COMPLETE, 'files'), flink('connector-files', '1.20.3')],
    ['warning flink-version-mismatch on flink-connector-files'],
  ],
  'Kafka for Flink 1': [
    [...COMPLETE, flink('connector-kafka', '3.4.0-1.20')],
    ['error flink-version-mismatch on flink-connector-kafka'],
  ],
  'Kafka for Flink 2 on Flink 1': [
    [...ON_120, flink('connector-kafka', '4.0.1-2.0')],
    ['warning flink-version-mismatch on flink-connector-kafka'],
  ],
  'an older bridge, whose Table API wins': [
    [flink('table-api-java-bridge', '1.19.3'), ...without(ON_120, 'bridge')],
    ['error flink-version-mismatch on flink-table-api-java-bridge'],
  ],
  'an older bridge, whose Table API loses': [
    [...without(ON_120, 'bridge'), flink('table-api-java-bridge', '1.19.3')],
    ['warning flink-version-mismatch on flink-table-api-java-bridge'],
  ],
  'an older flink-core': [[...ON_120, flink('core', '1.19.3')], ['error flink-version-mismatch on flink-core']],
  'Paimon 1.0, which needs no MapReduce': [
    [PAIMON_131.replace('1.3.1', '1.0.1'), ...without(ON_120, 'log4j'), hadoop('common'), hadoop('hdfs-client')],
    [],
  ],
  'Iceberg 1.6, which needs no connector-files': [
    ['org.apache.iceberg:iceberg-flink-runtime-1.18:1.6.0', ...sqlOn('1.18.1'), ...LOGGING, hadoop('client-runtime')],
    [],
  ],
  "Iceberg's plain connector": [
    ['org.apache.iceberg:iceberg-flink-1.20:1.10.1', ...without(ON_120, 'log4j'), hadoop('client')],
    ['error missing-dropwizard-metrics on iceberg-flink-1.20'],
  ],
  'the uber jar on Flink 1.16, with no log4j': [
    [...sqlOn('1.16.3'), UBER],
    ['error missing-log4j1-api on flink-shaded-hadoop-2-uber'],
  ],
  'Kafka without connector-base': [
    [...sqlOn(), ...LOGGING, KAFKA],
    ['error missing-connector-base on flink-connector-kafka'],
  ],
  'both Kafka connectors': [
    [...COMPLETE, KAFKA, flink('sql-connector-kafka', '5.0.0-2.2')],
    ['warning conflicting-kafka-connectors on flink-sql-connector-kafka'],
  ],
  "Kafka at Flink's version": [
    [...COMPLETE, flink('connector-kafka')],
    ['error no-such-artifact on flink-connector-kafka'],
  ],
  'a Scala suffix that is gone': [
    [...COMPLETE, flink('streaming-java_2.12')],
    ['error no-such-artifact on flink-streaming-java_2.12'],
  ],
  'flink-java on Flink 2': [[...COMPLETE, flink('java')], ['error no-such-artifact on flink-java']],
  'a Paimon older than its Flink': [
    ['org.apache.paimon:paimon-flink-2.2:1.3.1', ...without(COMPLETE, 'paimon')],
    ['error no-such-artifact on paimon-flink-2.2'],
  ],
  'two Scalas': [
    [flink('clients_2.12', '1.14.6'), flink('streaming-scala_2.11', '1.14.6'), ...LOGGING],
    ['warning scala-version-mismatch on flink-streaming-scala_2.11'],
  ],
  'two Paimons': [
    [...COMPLETE, 'org.apache.paimon:paimon-core:1.3.1'],
    ['warning paimon-version-mismatch on paimon-core'],
  ],
  'Iceberg without Hadoop': [
    [`${ICEBERG}:1.10.1`, ...ON_120, log4j('1.2-api')],
    ['error missing-hadoop on iceberg-flink-runtime-1.20'],
  ],
  'Iceberg 1.11': [
    [`${ICEBERG}:1.11.0`, ...ON_120, hadoop('client-runtime')],
    [
      'warning jdk-mismatch on iceberg-flink-runtime-1.20',
      'information missing-dropwizard-metrics on iceberg-flink-runtime-1.20',
    ],
  ],
  'old Hadoop on Java 25': [
    COMPLETE,
    ['error jdk-mismatch on hadoop-client-runtime'],
    { properties: { 'maven.compiler.release': 25 } },
  ],
  'no logger': [without(COMPLETE, 'log4j'), ['information missing-slf4j-binding on flink-clients']],
  'a binding for SLF4J 1 on SLF4J 2': [
    [...COMPLETE, 'org.slf4j:slf4j-api:2.0.17'],
    ['warning missing-slf4j-binding on log4j-slf4j-impl'],
  ],
  'a logging loop': [[...COMPLETE, log4j('to-slf4j')], ['error logging-loop on log4j-slf4j-impl']],
  'a shade plugin that merges nothing': [
    COMPLETE,
    ['warning shade-drops-service-files on maven-shade-plugin'],
    { more: SHADE },
  ],
  'a planner in a jar for a cluster': [
    COMPLETE.map((each) => (/planner/.test(each) ? each : `${each}:provided`)),
    ['information planner-in-job-jar on flink-table-planner_2.12'],
    { more: SHADE },
  ],
  'code that wants the web UI and RocksDB': [
    [flink('clients'), ...LOGGING],
    ['warning missing-web-ui on flink-clients', 'warning missing-state-backend on flink-clients'],
    {},
    app('conf.setString("state.backend.type", "rocksdb"); createLocalEnvironmentWithWebUI(conf);'),
  ],
  'Flink 1.10, whose API brings its clients': [
    [flink('streaming-java_2.12', '1.10.1'), flink('table-planner_2.12', '1.10.1'), ...LOGGING],
    [],
  ],
  'no Flink': [['junit:junit:4.13.2', 'org.apache.paimon:paimon-bundle:2.0.0'], []],
  'a newer Flink': [['org.apache.paimon:paimon-flink-3.0:3.0.0', flink('table-api-java-bridge', '3.0.0')], []],
  'a newer Paimon': [['org.apache.paimon:paimon-flink-2.2:9.0.0', ...sqlOn()], []],
  'a pom that only gathers modules': [BARE, [], { modules: [] }],
  'a library': [BARE, [], {}, app('// TableEnvironment.create(settings)')],
  'a DataStream job, which needs no planner': [without(COMPLETE, 'planner'), [], {}, app('getExecutionEnvironment();')],
  'code that only writes': [
    without(COMPLETE, 'files'),
    ['warning missing-connector-files on paimon-flink-2.2'],
    {},
    app(`${TABLES}.executeSql("INSERT INTO paimon.db.t VALUES (1)");`),
  ],
  'a dependency that could bring anything': [
    [...without(COMPLETE, 'files'), 'com.acme:platform:1'],
    ['warning missing-connector-files on paimon-flink-2.2'],
  ],
  'a comment that silences two': [
    BARE,
    ['error missing-connector-files on paimon-flink-2.2'],
    { more: '<!-- lakelab: ignore missing-hadoop, missing-log4j1-api -->' },
  ],
  'Hadoop in a profile that is not active': [
    [...NO_HADOOP, log4j('1.2-api')],
    ['error missing-hadoop on paimon-flink-2.2'],
    { more: profileWithHadoop('') },
  ],
  'Hadoop in a default profile': [
    NO_HADOOP,
    [],
    { more: profileWithHadoop('<activeByDefault>true</activeByDefault>') },
  ],
  'Hadoop in a profile for some JDKs': [
    [...NO_HADOOP, log4j('1.2-api')],
    ['warning missing-hadoop on paimon-flink-2.2'],
    { more: profileWithHadoop('<jdk>[11,)</jdk>') },
  ],
};

function profileWithHadoop(activation) {
  const dependencies = /<dependencies>[^]*<\/dependencies>/.exec(
    pom('x', { dependencies: [hadoop('client-runtime')] }),
  );
  return `<profiles><profile><id>local</id><activation>${activation}</activation>${dependencies}</profile></profiles>`;
}

describe.each(Object.entries(CASES))('%s', (_, [dependencies, verdicts, options = {}, files = {}]) => {
  const patient = () => visit({ 'pom.xml': pom('app', { dependencies, ...options }), ...files });

  test('gets its verdict', async () => {
    expect(await patient().verdicts()).toEqual(verdicts);
  });

  test('has only advice left after "Fix all", and nothing to fix a second time', async () => {
    const { fixAll, findings, read } = patient();
    const before = read();
    const needsFix = (await findings()).some(({ isAdvice }) => !isAdvice);
    const fixed = await fixAll();
    expect(fixed !== before).toBe(needsFix);
    expect((await findings()).filter(({ isAdvice }) => !isAdvice)).toEqual([]);
    expect(await fixAll()).toBe(fixed);
  });

  test('loses a finding to each of its quick fixes', async () => {
    for (const { code, on, fixes } of await patient().findings()) {
      expect(fixes.length).toBeGreaterThan(0);
      for (const fix of fixes) {
        const { apply, findings } = patient();
        await apply(fix);
        expect(
          (await findings()).filter((left) => left.code === code && left.on === on),
          fix.title,
        ).toEqual([]);
      }
    }
  });
});

test('every rule has a case', () => {
  const covered = Object.values(CASES).flatMap(([, verdicts]) => verdicts.map((verdict) => verdict.split(' ')[1]));
  expect(RULES.map(({ code }) => code).filter((code) => !covered.includes(code))).toEqual([]);
});

test('what a parent declares shows on the <parent>, and what it manages counts', async () => {
  const managed = /<dependencies>[^]*<\/dependencies>/.exec(
    pom('x', { dependencies: [`${flink('connector-files')}:test`] }),
  );
  const files = {
    'pom.xml': pom('top', {
      modules: ['app'],
      properties: { minor: '2.2' },
      dependencies: [PAIMON.replace('2.2', '${minor}')],
      more: `<dependencyManagement>${managed}</dependencyManagement>`,
    }),
    'app/pom.xml': pom('app', {
      parent: 'top',
      dependencies: [...without(COMPLETE, 'paimon', 'files'), 'org.apache.flink:flink-connector-files'],
    }),
  };
  const { verdicts, fixAll } = visit(files, 'app/pom.xml');
  expect(await verdicts()).toEqual(['error missing-connector-files on top']);
  expect(await fixAll()).toMatch(/flink-connector-files<\/artifactId>\s*<scope>compile/);
  expect(await verdicts()).toEqual([]);
});
