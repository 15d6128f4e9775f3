import { execa } from 'execa';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { javaLaunch } from '../../server/debug/javaLaunch';
import { places } from '../../server/debug/places';
import { debugIn, debugProcess } from '../support/debugClient';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { isLoopback, listenersOf } from '../support/listeners';
import { ON_STACK, STACKS } from '../support/matrix';
import { isAlive, jvmsStartedIn, TELL_PID } from '../support/processes';
import { ARTICLE, BATCH, CATALOG, STREAMING } from '../support/scripts';

const DEFAULT_HEARTBEAT_TIMEOUT_MS = 50_000;

const STREAM = `${CATALOG}${STREAMING}SET 'execution.checkpointing.interval' = '1 s';
SET 'execution.checkpointing.timeout' = '10 s';
SET 'restart-strategy.type' = 'none';
CREATE TABLE t (n BIGINT);
CREATE TEMPORARY TABLE g (n BIGINT) WITH ('connector' = 'datagen', 'rows-per-second' = '20', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '100');
SET 'table.dml-sync' = 'true';
INSERT INTO t SELECT n FROM g;
${BATCH}SELECT 'total ' || CAST(COUNT(*) AS STRING) || ' ' || CAST(SUM(n) AS STRING) FROM t;
`;

/** Prints what each kind of environment ends up with. */
const ENVIRONMENTS = `import org.apache.flink.configuration.*;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.*;

public class Envs {
    static void print(String name, ReadableConfig settings) {
        String all = "";
        for (String key : "parallelism.default heartbeat.timeout pekko.ask.timeout execution.checkpointing.timeout".split(" "))
            all += " " + settings.get(ConfigOptions.key(key).stringType().noDefaultValue());
        System.out.println(name + ":" + all);
    }

    public static void main(String[] args) throws Exception {
        Configuration hasty = new Configuration();
        hasty.setString("heartbeat.timeout", "20000");
        print("usual", StreamExecutionEnvironment.getExecutionEnvironment(hasty).getConfiguration());
        print("table", TableEnvironment.create(EnvironmentSettings.inStreamingMode()).getConfig());
        StreamExecutionEnvironment local = StreamExecutionEnvironment.createLocalEnvironment(4);
        print("local", local.getConfiguration());
        System.out.println("rows " + local.fromSequence(1, 3).executeAndCollect(3));
    }
}
`;
const SETTINGS_PRINTED =
  ['usual', 'table', 'local'].map((name) => `${name}: 1 3600000 1 h 1 h\n`).join('') + 'rows [1, 2, 3]';

describe.each(STACKS)(ON_STACK, (stack) => {
  const { lab, workspace } = sharedLab({ stack });
  const debugSql = (text, launch, breakpoints) => {
    const folder = newFolder({ 'a.sql': text });
    const configuration = { program: path.join(folder, 'a.sql'), cwd: workspace, warehouse: folder, ...launch };
    return debugIn(lab).start(configuration, breakpoints);
  };

  // It stands still while the other tests run.
  const held = { client: debugIn(sharedLab({ stack }).lab), since: 0 };
  beforeAll(async () => {
    const launch = { program: 'a.sql', cwd: newFolder({ 'a.sql': STREAM }), holdAllThreads: true };
    await held.client.start(launch, { methods: [{ name: 'AppendOnlyWriter#flush', hitCondition: '2' }] });
    await held.client.stop();
    held.since = Date.now();
  });

  test('each named place is reached, by either kind of table', async () => {
    const script = `${CATALOG}CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED) WITH ('bucket' = '1');
CREATE TABLE log (id INT);
INSERT INTO t VALUES (1);
INSERT OVERWRITE log SELECT * FROM t;
CALL sys.compact(\`table\` => 'default.t');`;
    const methods = places().flatMap((place) => place.methods);
    const client = await debugSql(script, {}, { methods: methods.map((name) => ({ name, hitCondition: '1' })) });
    const reached = [];
    for (; await client.stopOrEnd(); await client.resume()) reached.push(client.at.frame.name.replace('.', '#'));
    expect(reached.sort()).toEqual(methods.sort());
  });

  test('one statement sees the catalogs and tables above it, and no earlier INSERT runs', async () => {
    const script = `${ARTICLE}INSERT INTO t VALUES (2, 'second');`;
    const client = await debugSql(script, { line: 6 }, { methods: ['MergeTreeWriter#write'] });
    await client.stop();
    expect(await client.valueOf('kv.value')).toBe('+I (id=2, v="second")');
    expect(await client.finish()).toBe(0);
  });

  test('a line breakpoint in library source binds in a warm engine, and after a restart', async () => {
    const client = await debugSql(ARTICLE, { stopAt: ['commit'] });
    const { source } = (await client.stop()).frame;
    const line =
      readFileSync(source.path, 'utf8')
        .split('\n')
        .findIndex((text) => /long newSnapshotId\b/.test(text)) + 1;
    expect(await client.breakAtLines(source.path, [line])).toMatchObject([{ verified: true }]);
    const first = (await client.go()).frame;
    expect(first).toMatchObject({ name: 'FileStoreCommitImpl.tryCommitOnce', source });
    await client.send('restart');
    await client.stop();
    expect((await client.go()).frame.line).toBe(first.line);
    expect(await client.finish()).toBe(0);
  });

  test('a step into leaves generated code behind', async () => {
    const client = await debugSql(ARTICLE, { stopAt: ['RowDataChannelComputer#channel', 'FlinkRowWrapper#getLong'] });
    await client.stop();
    for (let step = 0; step < 25; step++) {
      const { frame } = await client.go(step < 10 ? 'stepIn' : 'stepOut');
      expect(frame.source?.path, frame.name).toMatch(/org.apache/);
      if (frame.name === 'Task.run') break;
    }
    await client.send('disconnect');
  });

  test('a failing statement ends the launch with its cause', async () => {
    const client = await debugSql('SELECT 1;\nSELECT nope;');
    expect(await client.finish()).toBe(1);
    expect(client.output).toMatch(/a\.sql:2: .*nope/);
  });

  test('an unmodified main has the settings, however it makes its environment', async () => {
    const client = await debugIn(lab).start({ program: 'Envs.java', cwd: newFolder({ 'Envs.java': ENVIRONMENTS }) });
    expect(await client.finish()).toBe(0);
    expect(client.output.replaceAll('\r', '')).toContain(SETTINGS_PRINTED);
  });

  test('so has the launch for Debugger for Java', async () => {
    const cwd = newFolder({ 'Envs.java': ENVIRONMENTS });
    const source = { language: 'java', file: path.join(cwd, 'Envs.java'), text: ENVIRONMENTS, workspace: cwd };
    const launch = await javaLaunch(await lab.runtimeFor(source, silentTask()), source, silentTask());
    const { javaExec, vmArgs, classPaths, mainClass, args } = launch;
    const command = [...vmArgs, '-cp', classPaths.join(path.delimiter), mainClass, ...args];
    const { stdout } = await execa(javaExec, command, { cwd: launch.cwd });
    expect(stdout.replaceAll('\r', '')).toContain(SETTINGS_PRINTED);
    // As the manifest of vscjava.vscode-java-debug 0.59.0 has them.
    const attributes = `type request name projectName mainClass javaExec args vmArgs modulePaths classPaths sourcePaths
      encoding cwd env envFile stopOnEntry console shortenCommandLine stepFilters`;
    expect(attributes.split(/\s+/)).toEqual(expect.arrayContaining(Object.keys(launch)));
  });

  test('a stream with all threads held past the heartbeat and checkpoint timeouts ends with all its rows', async () => {
    await sleep(held.since + DEFAULT_HEARTBEAT_TIMEOUT_MS + 5000 - Date.now());
    expect(held.client.at.allThreadsStopped).toBe(true);
    // The script allows no restart, so one would fail it.
    expect(await held.client.finish(), held.client.output).toBe(0);
    expect(held.client.output).toContain('total 100 5050');
  });
});

test('no debug port is open, and stopping in a commit leaves no snapshot and no JVM', async () => {
  const cwd = newFolder({ 'a.sql': ARTICLE });
  const client = await debugProcess(cwd, [TELL_PID]).start({ program: 'a.sql', stopAt: ['commit'] });
  await client.stop();
  const [jvm] = jvmsStartedIn(cwd);
  expect(await listenersOf(client.server.pid)).toEqual([]);
  expect((await listenersOf(jvm)).filter((listener) => !isLoopback(listener))).toEqual([]);
  await client.send('disconnect');
  await client.server;
  expect(isAlive(jvm)).toBe(false);
  const table = path.join(cwd, '.lakelab', 'warehouse', 'default.db', 't');
  expect(readdirSync(table)).toContain('schema');
  expect(existsSync(path.join(table, 'snapshot'))).toBe(false);
});
