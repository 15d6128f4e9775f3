import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { run, startRun } from '../../support/cli';
import { newFolder, writeFiles } from '../../support/folders';
import { openLab } from '../../support/lab';
import { KAFKA } from '../../support/labs';
import { startLanguageServer } from '../../support/languageServer';
import { CATALOG, ICEBERG } from '../../support/scripts';
import type { Target } from './killing';

export const PAIMON_TABLE = `${CATALOG}CREATE TABLE IF NOT EXISTS t (batch INT, part INT);\n`;

/** The arguments for a statement that is run as in a file, with its setting-up above it. That also picks the jars. */
export const selectedBelow = (setUp, text) => [
  setUp + text,
  { span: { start: setUp.length, end: (setUp + text).length } },
];

const running = (name) => (processes) => processes.find(({ command }) => command.includes(name));
export const engineAmong = running('lakelab.sql.SqlEngine');

/** The workload of one window. `codes` are those that a write may fail with when the process is killed under it. */
async function inLab({ name, setUp, codes, table = 't', before = '', limit = '', stop, isAtomic = true }) {
  const { lab, workspace, sql, rows } = openLab();
  await sql(setUp);
  const below = (text) => selectedBelow(setUp, before + text);
  return {
    workspace,
    isAtomic,
    find: (processes) => running(name)(processes)?.pid,
    async write(ledger, killed) {
      while (!killed.aborted) {
        const { batch, sql: insert } = ledger.nextWrite(table);
        await sql(...below(insert)).then(
          () => ledger.acknowledged.add(batch),
          (error) => expect(killed.aborted ? codes : [], error.message).toContain(error.code),
        );
      }
    },
    read: async () => (await rows(...below(`SELECT batch FROM ${table}${limit}`))).flat(),
    stop: () => stop(lab),
    close: () => lab.dispose(),
  };
}

const service = (wish) => () =>
  inLab({ ...wish, codes: ['service-died', 'service-failed'], stop: (lab) => lab.services.stop() });

export const engine = () =>
  inLab({
    name: 'lakelab.sql.SqlEngine',
    setUp: PAIMON_TABLE,
    codes: ['engine-died'],
    stop: (lab) => lab.engines.stop(),
  });

export const kafka = service({
  name: 'kafka.Kafka server.properties',
  setUp: `${KAFKA}CREATE TEMPORARY TABLE t (batch INT, part INT) WITH (
    'connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = '\${kafka}', 'format' = 'json',
    'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset');\n`,
  isAtomic: false,
});

export const fluss = service({
  name: 'FlussServers',
  setUp: `-- lakelab: service fluss
    CREATE CATALOG fluss_catalog WITH ('type' = 'fluss', 'bootstrap.servers' = '\${fluss}');
    USE CATALOG fluss_catalog;
    CREATE TABLE IF NOT EXISTS t (batch INT, part INT, PRIMARY KEY (batch, part) NOT ENFORCED);\n`,
  // Without a lake, Fluss reads a table in batch mode only up to a limit.
  limit: ' LIMIT 2000',
  isAtomic: false,
});

export const trino = service({
  name: 'TrinoServer',
  setUp: `${ICEBERG}CREATE TABLE IF NOT EXISTS lake.db.t (batch INT, part INT);\n`,
  table: 'iceberg.db.t',
  before: '-- lakelab: on trino\n',
});

const TWO_SLASHES = "SET 'state.savepoints.dir' = 'file://tmp/savepoints';";

/** Someone types in a script while it writes. No write may even notice. */
export async function languageServer(): Promise<Target> {
  const window = await inLab({ name: 'cli.js lsp', setUp: PAIMON_TABLE, codes: [] });
  const uri = pathToFileURL(path.join(window.workspace, 'typed.sql')).href;
  let [server, reads] = [undefined, 0];
  const start = async () => {
    server = await startLanguageServer();
    await server.open(uri, `${PAIMON_TABLE}SELECT nope FROM t;\n${TWO_SLASHES}`, 'flinksql');
  };
  const type = async (killed) => {
    for (const at = { line: 3, character: 'SELECT nope'.length }; !killed.aborted; await sleep(100))
      await Promise.race([server.type(uri, at, 'x').catch(() => undefined), sleep(500)]);
  };
  await start();
  return {
    ...window,
    async write(ledger, killed) {
      // One that is killed as it starts never answers.
      if (!server) await Promise.race([start().catch(() => undefined), once(killed, 'abort')]);
      await Promise.all([window.write(ledger, killed), type(killed)]);
    },
    async read() {
      await start();
      const expectFinding = (text) =>
        expect
          .poll(() =>
            server.latest
              .get(uri)
              .map(({ message }) => message)
              .join(),
          )
          .toContain(text);
      await expectFinding('two slashes');
      // Only Flink itself knows the table's columns. The other kills come while the JVM that asks it is starting.
      if (reads++ % 10 === 1) await expectFinding("Column 'nope' not found");
      return window.read();
    },
    stop: () => server.stop().then(() => (server = undefined)),
    close: () => Promise.all([server?.stop(), window.close()]),
  };
}

export async function commandLine(): Promise<Target> {
  const folder = newFolder({ 'read.sql': `${PAIMON_TABLE}SELECT batch FROM t;` });
  return {
    find: (processes) => engineAmong(processes)?.parent,
    async write(ledger) {
      const writes = Array.from({ length: 500 }, () => ledger.nextWrite());
      writeFiles(folder, { 'write.sql': PAIMON_TABLE + writes.map(({ sql }) => sql).join('') });
      const { process, finished } = startRun(folder, ['write.sql']);
      let batch;
      for await (const line of process.iterable()) {
        const { type, sql } = JSON.parse(line);
        if (type === 'statement') batch = writes.find((write) => write.sql.startsWith(sql))?.batch;
        if (type === 'done' && batch) ledger.acknowledged.add(batch);
      }
      const { error, exitCode } = await finished;
      expect(error).toBeUndefined();
      expect(exitCode, 'it was killed').not.toBe(0);
    },
    async read() {
      const { rows, error } = await run(folder, ['read.sql']);
      expect(error).toBeUndefined();
      return rows.flat();
    },
    close: async () => undefined,
  };
}
