import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fileUri, WAREHOUSE_VARIABLE } from '../../server/engine/warehouse';
import { splitStatements } from '../../server/sql/split';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { gatewayAt, startCluster } from '../support/realCluster';
import { ARTICLE } from '../support/scripts';
import { alternate, compare, timed } from './measure';

const WARM_UP = 10;
const POLL_MS = 5;
const MANY = 200_000;
const SET_UP = [
  "CREATE TEMPORARY TABLE sink (n INT) WITH ('connector' = 'blackhole')",
  `CREATE TEMPORARY TABLE many (n BIGINT, v STRING) WITH ('connector' = 'datagen', 'number-of-rows' = '${MANY}', 'rows-per-second' = '100000000', 'fields.v.length' = '20')`,
];

/** The least that the REST API needs: it follows `nextResultUri`, and pauses after a reply with no rows. */
async function plainClient(url) {
  const ask = async (path, body = undefined) =>
    (await fetch(url + path, body && { method: 'POST', body: JSON.stringify(body) })).json();
  const properties = { 'execution.runtime-mode': 'batch', 'table.dml-sync': 'true' };
  const session = `/v2/sessions/${(await ask('/v2/sessions', { properties })).sessionHandle}`;
  return async (statement) => {
    const { operationHandle } = await ask(`${session}/statements`, { statement });
    const pages = [];
    for (let next = `${session}/operations/${operationHandle}/result/0`; next;) {
      const { nextResultUri, results, errors } = await ask(next);
      if (errors) throw new Error(errors.join('\n'));
      pages.push(results?.data ?? []);
      next = nextResultUri;
      if (next && !results?.data.length) await sleep(POLL_MS);
    }
    return pages.flat();
  };
}

let cluster;
// With the JVM's own choice of compiler and collector, as a cluster has.
beforeAll(async () => void (cluster = await startCluster({}, { jvmOptions: [] })));
afterAll(() => cluster?.stop());
const { rows } = sharedLab();

const inTurns = (rounds, clients, sql) => alternate(rounds, ...clients.map((client) => () => timed(() => client(sql))));

test('embedded, beside a gateway', async () => {
  const clients = [rows, await plainClient(cluster.url)];
  for (const client of clients) {
    const script = ARTICLE.replace(WAREHOUSE_VARIABLE, fileUri(newFolder()));
    for (const { text } of splitStatements(script)) await client(text);
    for (let round = 0; round < WARM_UP; round++) {
      await client("INSERT INTO t VALUES (1, 'b')");
      expect(await client('SELECT * FROM t')).toHaveLength(1);
    }
  }
  compare('Embedded beside a warm gateway, INSERT', ...(await inTurns(25, clients, "INSERT INTO t VALUES (2, 'c')")));
  compare('Embedded beside a warm gateway, SELECT', ...(await inTurns(25, clients, 'SELECT * FROM t')));
});

test('our client, beside a plain one', async () => {
  const ours = (sql) => rows(sql, { gateway: gatewayAt(cluster.url) });
  const clients = [ours, await plainClient(cluster.url)];
  for (const client of clients) {
    for (const sql of SET_UP) await client(sql);
    expect(await client('SELECT * FROM many')).toHaveLength(MANY);
  }
  for (const [name, rounds, sql] of [
    ['SHOW TABLES', 15, 'SHOW TABLES'],
    ['a batch INSERT', 15, 'INSERT INTO sink VALUES (1)'],
    ['a SELECT of one row', 15, 'SELECT 1'],
    ['a SELECT of 200,000 rows', 3, 'SELECT * FROM many'],
  ]) {
    compare(`Through a gateway, ${name}`, ...(await inTurns(rounds, clients, sql)));
  }
});
