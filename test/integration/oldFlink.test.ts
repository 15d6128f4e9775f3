import { describe, expect, onTestFinished, test } from 'vitest';
import { run, startRun } from '../support/cli';
import { CSV_LESSON } from '../support/csvLesson';
import { newFolder, writeFiles } from '../support/folders';
import { jdkHome } from '../support/jdks';
import { isLoopback, listenersOf } from '../support/listeners';
import { sampleOf } from '../support/matrix';
import { mainClass } from '../support/poms';

const IMPORTS = [
  'org.apache.flink.api.java.ExecutionEnvironment',
  'org.apache.flink.configuration.Configuration',
  'org.apache.flink.runtime.minicluster.*',
  'org.apache.flink.streaming.api.datastream.DataStreamUtils',
  'org.apache.flink.streaming.api.environment.StreamExecutionEnvironment',
];

const WAIT = 'System.out.print(ProcessHandle.current().pid()); System.in.read(); System.exit(0);';
const ONE_ROW_THEN_NONE = 'fromElements(0, 600_000).filter(ms -> { Thread.sleep(ms); return true; })';
const collect = (environment) => `DataStreamUtils.collect(${environment}.${ONE_ROW_THEN_NONE}).next(); ${WAIT}`;

// Each with the fewest listeners that it has. A cluster has three: REST, the blob server and the metrics service.
const ASKING_FOR_ALL = [
  'an environment that asks for every interface, and collect()',
  4,
  `Configuration settings = new Configuration();
   settings.setString("rest.bind-address", "0.0.0.0");
   settings.setString("rest.bind-port", "8081");
   ${collect('StreamExecutionEnvironment.createLocalEnvironment(1, settings)')}`,
];
const MAINS = [
  ASKING_FOR_ALL,
  ['getExecutionEnvironment', 4, collect('StreamExecutionEnvironment.getExecutionEnvironment()')],
  [
    'a DataSet',
    3,
    `ExecutionEnvironment.getExecutionEnvironment().fromElements(1).filter(n -> { ${WAIT} return true; }).print();`,
  ],
  [
    'a MiniCluster of its own making',
    5,
    `new MiniCluster(new MiniClusterConfiguration.Builder().setNumTaskManagers(2)
       .setRpcServiceSharing(RpcServiceSharing.DEDICATED).build()).start(); ${WAIT}`,
  ],
];

const USUAL = ['1.10.1', 25];
describe.each(sampleOf([USUAL, ['1.10.0', 17], ['1.10.3', 17]], USUAL))('Flink %s on JDK %i', (flink, jdk) => {
  // Maven finds the table modules of 1.10.3 only for Scala 2.11.
  const scala = flink === '1.10.3' ? '_2.11' : '_2.12';
  const folder = newFolder({
    'pom.xml': CSV_LESSON['flink-1.10/pom.xml'].replace('1.10.1', flink).replaceAll('_2.12', scala),
  });
  const argumentsFor = async (body) => {
    writeFiles(folder, { 'Main.java': mainClass(body, IMPORTS) });
    return ['--java-home', await jdkHome(jdk), 'Main.java'];
  };

  test.each(sampleOf(MAINS, ASKING_FOR_ALL))('a main listens only on loopback with %s', async (_, fewest, body) => {
    const cli = startRun(folder, await argumentsFor(body));
    onTestFinished(() => void cli.process.kill());
    const firstSign = () => cli.events.find(({ type, stream }) => type === 'error' || stream === 'stdout');
    await expect.poll(firstSign, { timeout: 240_000 }).toBeDefined();
    expect(firstSign()).toMatchObject({ text: expect.stringMatching(/^\d+$/) });

    const listeners = await listenersOf(Number(firstSign().text));
    expect(listeners.length).toBeGreaterThanOrEqual(fewest);
    expect(listeners.filter((listener) => !isLoopback(listener) || listener.endsWith(':8081'))).toEqual([]);
    cli.process.stdin.end();
    expect(await cli.finished).toMatchObject({ error: undefined, exitCode: 0 });
  });

  test('a job that is not awaited still ends', async () => {
    const body = `StreamExecutionEnvironment streams = StreamExecutionEnvironment.createLocalEnvironment(1);
      streams.fromElements("late").filter(word -> { Thread.sleep(300); return true; }).print();
      streams.executeAsync("Slow");`;
    const { exitCode, output, events } = await run(folder, await argumentsFor(body));
    expect([exitCode, output.trim()]).toEqual([0, 'late']);
    expect(events).toContainEqual(expect.objectContaining({ type: 'job', name: 'Slow' }));
  });
});
