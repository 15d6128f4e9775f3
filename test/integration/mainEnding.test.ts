import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { silentTask } from '../../server/common/task';
import { run, startRun } from '../support/cli';
import { newFolder } from '../support/folders';
import { openLab } from '../support/lab';
import { fullRunTest } from '../support/matrix';
import { mainClass } from '../support/poms';

/** The body starts on line 5. */
const withTables = (mode, body) =>
  mainClass(`TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.in${mode}Mode());\n${body}`, [
    'org.apache.flink.table.api.*',
  ]);

const ENDLESS = withTables(
  'Streaming',
  `Runtime.getRuntime().addShutdownHook(new Thread(() -> { try { new java.io.File("hook ran").createNewFile(); } catch (Exception e) {} }));
   // This gets the job a cluster of its own, beside the shared one.
   tables.getConfig().set("taskmanager.numberOfTaskSlots", "64");
   tables.getConfig().set("parallelism.default", "1");
   tables.executeSql("CREATE TABLE source (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '5')");
   tables.executeSql("CREATE TABLE sink (n INT) WITH ('connector' = 'blackhole')");
   TableResult insert = tables.executeSql("INSERT INTO sink SELECT * FROM source");
   System.out.print("pid " + ProcessHandle.current().pid());
   insert.await();`,
);

async function pidOfMain(events) {
  const printed = () => events.find(({ text }) => text?.startsWith('pid '))?.text;
  await expect.poll(printed).toBeDefined();
  return Number(printed().slice('pid '.length));
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const withTemp = (temp) => [`--jvm-option=-Djava.io.tmpdir=${temp}`];
const tempIn = (temp) => ({ env: { TMPDIR: temp, TEMP: temp, TMP: temp } });

test("an INSERT that was not awaited commits, and the temp folder keeps only the program's own files", async () => {
  const temp = newFolder();
  const folder = newFolder({
    'Main.java': withTables(
      'Batch',
      `String warehouse = new java.io.File(System.getProperty("java.io.tmpdir"), "warehouse").getPath();
       tables.executeSql("CREATE CATALOG paimon WITH ('type' = 'paimon', 'warehouse' = '" + warehouse + "')");
       tables.useCatalog("paimon");
       tables.executeSql("CREATE TABLE t (id BIGINT PRIMARY KEY NOT ENFORCED, v STRING)");
       tables.executeSql("INSERT INTO t VALUES (1, 'a')");`,
    ),
  });
  const { exitCode, error, stderr } = await run(folder, ['Main.java', ...withTemp(temp)], tempIn(temp));
  expect({ exitCode, error }).toEqual({ exitCode: 0 });
  expect(readdirSync(path.join(temp, 'warehouse', 'default.db', 't', 'snapshot'))).toContain('snapshot-1');
  expect(stderr).toContain('Successfully commit snapshot 1');
  expect(readdirSync(temp)).toEqual(['warehouse']);
});

test('a failure ends the process, despite an open query and a thread, and is shown at its line', async () => {
  const folder = newFolder({
    'Main.java': withTables(
      'Streaming',
      `new java.util.Timer().schedule(new java.util.TimerTask() { public void run() {} }, 0, 1000);
       tables.executeSql("CREATE TABLE source (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '5')");
       tables.executeSql("SELECT * FROM source").collect().next();
       tables.executeSql("SELECT * FROM nowhere");`,
    ),
  });
  expect(await run(folder, ['Main.java'])).toMatchObject({
    error: {
      code: 'main-failed',
      message: "Object 'nowhere' not found",
      file: path.join(folder, 'Main.java'),
      line: 8,
    },
    exitCode: 1,
  });
});

fullRunTest('a job that fails after main has ended fails the run', async () => {
  const folder = newFolder({
    'Main.java': withTables(
      'Batch',
      `tables.executeSql("CREATE TABLE sink (n INT) WITH ('connector' = 'blackhole')");
       tables.executeSql("INSERT INTO sink SELECT CAST(s AS INT) FROM (VALUES ('1'), ('oops')) AS v (s)");`,
    ),
  });
  expect(await run(folder, ['Main.java'])).toMatchObject({
    error: { code: 'job-failed', message: expect.stringContaining('oops') },
    exitCode: 1,
  });
});

test("the program's own threads finish first", async () => {
  const folder = newFolder({
    'Main.java': mainClass(`Thread main = Thread.currentThread();
      new Thread(() -> { try { main.join(500); System.out.print("late"); } catch (Exception e) {} }).start();`),
  });
  expect(await run(folder, ['Main.java'])).toMatchObject({ output: 'late', exitCode: 0 });
});

test('stopping a main, as Ctrl+C does, cancels its jobs and runs its shutdown hooks', async () => {
  const { lab, workspace } = openLab();
  onTestFinished(() => lab.dispose());
  const [stop, events] = [new AbortController(), []];
  const request = { language: 'java', file: path.join(workspace, 'Main.java'), text: ENDLESS, workspace };
  const running = lab.runMain(request, (event) => void events.push(event), silentTask(stop.signal));
  const pid = await pidOfMain(events);
  const [job] = lab.jobs;
  stop.abort();
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(job.state).toBe('CANCELED');
  expect(readdirSync(workspace)).toEqual(['hook ran']);
  expect(isAlive(pid)).toBe(false);
});

// On Windows one process cannot send Ctrl+C to another.
test.each(process.platform === 'win32' ? ['SIGKILL'] : ['SIGINT', 'SIGKILL'])(
  '%s to the command line leaves no JVM and no temporary files',
  async (signal) => {
    const temp = newFolder();
    const cli = startRun(newFolder({ 'Main.java': ENDLESS }), ['Main.java', ...withTemp(temp)], tempIn(temp));
    const pid = await pidOfMain(cli.events);
    // A terminal sends it to both.
    if (signal === 'SIGINT') process.kill(pid, signal);
    cli.process.kill(signal);
    expect(await cli.finished).toMatchObject({ error: undefined, ...(signal === 'SIGINT' && { exitCode: 130 }) });
    await expect.poll(() => isAlive(pid)).toBe(false);
    // Windows cannot delete the files of a running JVM, which are left for the next run to sweep.
    const left = readdirSync(temp).filter((name) => process.platform !== 'win32' || !name.startsWith('lakelab-'));
    expect(left).toEqual([]);
  },
);
