import { expect, onTestFinished, test } from 'vitest';
import { startRun } from '../support/cli';
import { newFolder } from '../support/folders';
import { isLoopback, listenersOf } from '../support/listeners';
import { mainClass } from '../support/poms';

const IMPORTS = [
  'org.apache.flink.configuration.Configuration',
  'org.apache.flink.runtime.minicluster.*',
  'org.apache.flink.streaming.api.environment.StreamExecutionEnvironment',
  'org.apache.flink.table.api.*',
];

/** Once a first row has come, the collect sink is listening too. */
const query = (environment) => `${environment}.fromSequence(1, Long.MAX_VALUE).executeAndCollect().next();`;

test.each([
  ['getExecutionEnvironment', query('StreamExecutionEnvironment.getExecutionEnvironment()')],
  ['createLocalEnvironment', query('StreamExecutionEnvironment.createLocalEnvironment(2)')],
  [
    'createLocalEnvironmentWithWebUI, with settings that get a cluster of their own',
    `Configuration settings = new Configuration();
     settings.setString("local.number-taskmanager", "2");
     settings.setString("rest.bind-address", "0.0.0.0");
     ${query('StreamExecutionEnvironment.createLocalEnvironmentWithWebUI(settings)')}`,
  ],
  [
    'TableEnvironment.create',
    `TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
     tables.executeSql("CREATE TABLE source (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '5')");
     tables.executeSql("SELECT * FROM source").collect().next();`,
  ],
  [
    'a MiniCluster of its own making',
    `MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder().setNumTaskManagers(2).build());
     cluster.start();
     ${query('StreamExecutionEnvironment.createRemoteEnvironment("127.0.0.1", cluster.getRestAddress().get().getPort()).setParallelism(1)')}`,
  ],
])('a main listens only on loopback with %s', async (_, body) => {
  const waiting = `${body}\nSystem.out.print(ProcessHandle.current().pid());\nSystem.in.read();`;
  const cli = startRun(newFolder({ 'Main.java': mainClass(waiting, IMPORTS) }), ['Main.java']);
  onTestFinished(() => void cli.process.kill());
  const firstSign = () => cli.events.find(({ type, stream }) => type === 'error' || stream === 'stdout');
  await expect.poll(firstSign).toBeDefined();
  expect(firstSign()).toMatchObject({ text: expect.stringMatching(/^\d+$/) });

  const listeners = await listenersOf(Number(firstSign().text));
  // REST, the blob server and the collect sink.
  expect(listeners.length).toBeGreaterThanOrEqual(3);
  expect(listeners.filter((listener) => !isLoopback(listener) || listener.endsWith(':8081'))).toEqual([]);
  cli.process.stdin.end();
  expect(await cli.finished).toMatchObject({ error: undefined, exitCode: 0 });
});
