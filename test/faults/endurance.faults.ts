import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { report } from '../bench/measure';
import { sharedLab } from '../support/lab';
import { processTree } from '../support/processTable';
import { BATCH, CATALOG, STREAMING } from '../support/scripts';
import { writeUdfJar } from '../support/udfs';

const STATEMENTS = 2000;
/** By then the caches of Flink and of the JVM have filled. */
const SETTLED = 1000;
const MOST_GROWTH = {
  heapMegabytes: 15,
  metaspaceMegabytes: 5,
  threads: 15,
  temporaryFiles: 15,
  residentMegabytes: 150,
};

const GAUGE = `String eval() throws Exception {
  for (int i = 0; i < 3; i++) { System.gc(); Thread.sleep(500); }
  long metaspace = 0;
  for (var pool : java.lang.management.ManagementFactory.getMemoryPoolMXBeans())
    if (pool.getName().equals("Metaspace")) metaspace = pool.getUsage().getUsed();
  long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  return (heap >> 20) + " " + (metaspace >> 20) + " " + Thread.getAllStackTraces().size(); }`;

/** No two rounds have the same text, so that Flink generates new classes for each. */
const round = (n) => `${CATALOG}DROP TABLE IF EXISTS t;
  CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, v${n} STRING) WITH ('bucket' = '1');
  INSERT INTO t VALUES (${n}, 'a'), (0, 'b');
  -- lakelab: expect error nope
  SELECT nope${n} FROM t;
  ${STREAMING}-- lakelab: take 1
  SELECT id + ${n} FROM t;
  ${BATCH}SELECT SUM(id + ${n}) FROM t;`;

const { lab, sql, rows, workspace, runtime } = sharedLab();

async function measure(after) {
  const file = { session: 'gauge', span: undefined };
  const [[reading]] = await rows("ADD JAR 'gauge.jar'; CREATE FUNCTION gauge AS 'Gauge'; SELECT gauge()", file);
  const [heapMegabytes, metaspaceMegabytes, threads] = reading.split(' ').map(Number);
  const [{ jvm }] = lab.engines.all;
  const residentMegabytes = (await processTree(jvm.pid))[0].kilobytes >> 10;
  const temporaryFiles = readdirSync(jvm.scratch, { recursive: true }).length;
  const figures = { heapMegabytes, metaspaceMegabytes, threads, temporaryFiles, residentMegabytes };
  report(`After ${after} statements`, JSON.stringify(figures));
  return { ...figures, pid: jvm.pid };
}

test(`${STATEMENTS} statements leave one engine no larger`, async () => {
  await writeUdfJar(path.join(workspace, 'gauge.jar'), await runtime(), { Gauge: GAUGE });
  const readings = new Map();
  for (let [count, n] = [0, 1]; count < STATEMENTS; n++) {
    // In turn a selection in one long session, and a whole file in a new one.
    const result = await sql(round(n), n % 2 ? {} : { session: 'whole', span: undefined });
    expect(result.rows).toEqual([[`${3 * n}`]]);
    count += result.events.filter(({ type }) => type === 'statement').length;
    if (count % 250 === 0) readings.set(count, await measure(count));
  }
  const [settled, last] = [readings.get(SETTLED), readings.get(STATEMENTS)];
  expect(last.pid).toBe(settled.pid);
  for (const [name, most] of Object.entries(MOST_GROWTH))
    expect.soft(last[name] - settled[name], name).toBeLessThan(most);
});
