import { mkdtempSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { fileUri } from '../../server/engine/warehouse';
import { pressCtrlC, run, startRun } from '../support/cli';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { isLoopback, listenersOf } from '../support/listeners';
import { ON_STACK, sampleOf, STACKS } from '../support/matrix';
import { forward, gatewayAt, serve, startCluster } from '../support/realCluster';
import { ARTICLE, CATALOG, STREAMING, TICKS } from '../support/scripts';

const SINK = "CREATE TEMPORARY TABLE sink (n BIGINT) WITH ('connector' = 'blackhole');\n";
const boundedTicks = (count) => TICKS.replace("'datagen',", `$& 'number-of-rows' = '${count}',`);
const ENDLESS_WRITE = `${boundedTicks(200000)}${SINK}INSERT INTO sink SELECT n FROM ticks;\n`;
const EVERY_TYPE = `SELECT 9223372036854775807 AS l, CAST('-12345678901234567890.123456789012345670' AS DECIMAL(38, 18)) AS d,
  CAST(1e21 AS DOUBLE) AS e, CAST(0.1 AS FLOAT) AS f, TRUE AS b, CAST(NULL AS STRING) AS n, '<NULL>' AS s, '湖仓 "😀"' AS u,
  x'00ff' AS x, DATE '2026-01-02' AS dt, TIME '03:04:05' AS tm, TIMESTAMP '2026-01-02 03:04:05.120' AS ts,
  TO_TIMESTAMP_LTZ(86400000, 3) AS ltz, ARRAY[9007199254740993, NULL] AS a, MAP['k', 1.50] AS m, ROW(1, 'a') AS r;`;

// Paimon 1 would percent-encode a space.
const newWarehouse = () => mkdtempSync(path.join(process.env.LAKELAB_TEST_ROOT, 'warehouse'));
const notices = ({ events }) => events.flatMap((event) => (event.type === 'notice' ? event.text : [])).join('\n');

describe.each(STACKS)(ON_STACK, (stack) => {
  const opened = sharedLab({ stack });
  let cluster;
  beforeAll(async () => void (cluster = await startCluster(stack)));
  afterAll(() => cluster?.stop());

  /** A file of its own, on the cluster. */
  function file(url = cluster.url) {
    const request = { gateway: gatewayAt(url, { warehouse: newWarehouse() }), session: newFolder() };
    onTestFinished(() => opened.lab.closeSession(request.session));
    const bound = ['sql', 'rows', 'failure', 'follow'].map((name) => [
      name,
      (text, more = {}) => opened[name](text, { ...request, ...more }),
    ]);
    return Object.fromEntries(bound);
  }
  const running = async () => (await cluster.jobs()).filter(({ status }) => !/FINISHED|CANCELED|FAILED/.test(status));

  test('a script runs there in batch mode, and its INSERT is waited for', async () => {
    const { changes } = await file().sql(ARTICLE);
    expect(changes).toEqual([['+I', '1', 'a']]);
    expect(opened.lab.engines.all).toEqual([]);
    const jobs = opened.lab.jobs.map(({ id, state, cluster, origin }) => [id, state, cluster, origin.line]);
    expect(jobs.map(([, ...rest]) => rest)).toEqual([4, 5].map((line) => ['FINISHED', 'test', line]));
    expect((await cluster.jobs()).map(({ id }) => id).sort()).toEqual(jobs.map(([id]) => id).sort());
    expect(opened.lab.jobs[0].webUi).toContain(cluster.webUi);
    for (const pid of cluster.pids) expect((await listenersOf(pid)).filter((each) => !isLoopback(each))).toEqual([]);
  });

  test('values and types are those of the embedded engine', async () => {
    const [remote, embedded] = await Promise.all([file().sql(EVERY_TYPE), opened.sql(EVERY_TYPE)]);
    await opened.lab.engines.stop();
    expect(remote.rows[0].slice(0, 2)).toEqual(['9223372036854775807', '-12345678901234567890.123456789012345670']);
    expect(remote.rows).toEqual(embedded.rows);
    expect(remote.columns).toEqual(embedded.columns);
  });

  test('every page arrives once, though replies are lost on the way', async () => {
    let count = 0;
    const flaky = await serve(async (request) => {
      const response = await forward(request, cluster.url);
      return /result\/[1-9]/.test(request.path) && ++count % 3 === 0 ? undefined : response;
    });
    const many = boundedTicks(30000).replace("'20'", "'1000000'");
    const rows = await file(flaky.url).rows(`${many}SELECT n FROM ticks;`);
    expect(rows.map(([n]) => Number(n)).sort((a, b) => a - b)).toEqual(Array.from({ length: 30000 }, (_, n) => n + 1));
    expect(count).toBeGreaterThan(3);
  });

  test('a failure has its cause and its place, and no secret', async () => {
    const { failure, sql, rows } = file();
    expect(await failure('\nSELECT 1,\n  nope;')).toMatchObject({
      code: 'invalid-sql',
      message: "Column 'nope' not found in any table",
      facts: { place: { line: 3, column: 3 } },
    });
    const failed = await failure(
      `${SINK}INSERT INTO sink SELECT CAST(s AS BIGINT) FROM (VALUES ('1'), ('x')) AS v(s);`,
    );
    expect(failed).toMatchObject({ code: 'statement-failed', message: expect.stringContaining("'x'") });

    const created = await sql("CREATE TABLE db (n INT) WITH ('connector' = 'jdbc', 'password' = 'hunter22');");
    const missing = await failure('SELECT * FROM db;');
    expect(missing).toMatchObject({ code: 'missing-connector', message: expect.stringContaining('lib/') });
    const shown = [created.events, missing.message, missing.facts, await rows('SHOW CREATE TABLE db;')];
    expect(JSON.stringify([shown, await rows("SET 'my.token' = 'abc'; SET;")])).not.toMatch(/hunter22|"abc"/);
  });

  test('a streaming query retracts, and its job ends with it, whoever stops it', async () => {
    const { follow, failure } = file();
    const query = follow(`${STREAMING}${TICKS}SELECT COUNT(*) FROM ticks;`);
    await expect.poll(() => query.changes.slice(0, 3).join(' ')).toBe('+I,1 -U,1 +U,2');
    expect((await query.stop()).name).toBe('AbortError');
    expect(await running()).toEqual([]);

    const cancelInWebUi = (event) =>
      event.rows &&
      fetch(`${cluster.webUi}/jobs/${opened.lab.jobs.findLast(({ isRunning }) => isRunning)?.id}`, { method: 'PATCH' });
    expect((await failure('SELECT n FROM ticks;', { onEvent: cancelInWebUi })).name).toBe('AbortError');
  });

  test('Stop cancels a batch INSERT, even one that is still being planned', async () => {
    const stopper = new AbortController();
    const watching = await serve((request) => {
      if (request.body.includes('INSERT')) stopper.abort();
      return forward(request, cluster.url);
    });
    const before = (await cluster.jobs()).length;
    expect((await file(watching.url).failure(ENDLESS_WRITE, { signal: stopper.signal })).name).toBe('AbortError');
    expect(await cluster.jobs()).toHaveLength(before + 1);
    expect(await running()).toEqual([]);
  });

  test('a streaming write runs on, and directives and STOP JOB by name work', async () => {
    const { sql, rows } = file();
    const { jobs, events, changes } =
      await sql(`${CATALOG}CREATE TABLE t (n BIGINT) WITH ('continuous.discovery-interval' = '200 ms');
${STREAMING}SET 'execution.checkpointing.interval' = '500 ms';
SET 'execution.checkpointing.savepoint-dir' = '${fileUri(newWarehouse())}';
SET 'pipeline.name' = 'filler';
${TICKS}BEGIN STATEMENT SET;
INSERT INTO t SELECT n FROM ticks;
END;
RESET 'pipeline.name';
-- lakelab: expect error not found
SELECT * FROM nowhere;
-- lakelab: take 2
SELECT * FROM t;
RESET 'execution.runtime-mode';
-- lakelab: wait 120 s
SELECT COUNT(*) >= 2 FROM t;`);
    expect(events.filter(({ type }) => type === 'expectedError')).toHaveLength(1);
    expect(events.flatMap((event) => event.rows ?? [])).toHaveLength(3);
    expect(events.findLast(({ type }) => type === 'columns').isStreaming).toBe(false);
    expect(changes).toEqual([['+I', 'TRUE']]);
    expect(jobs).toMatchObject([{ name: 'filler', state: 'RUNNING' }]);
    expect((await running()).map(({ id }) => id)).toEqual([jobs[0].id]);
    expect(await rows("STOP JOB 'filler' WITH SAVEPOINT;")).toEqual([[expect.stringContaining('/savepoint-')]]);
    expect(await running()).toEqual([]);
  });

  test('a selection sets up its session from the lines above, and changes nothing that lasts', async () => {
    const last = 'SHOW TABLES;';
    const text = `CREATE VIEW kept AS SELECT 1 AS n;\n${CATALOG}CREATE TABLE t (n INT);\n${SINK}${last}`;
    const { sql, rows } = file();
    const result = await sql(text, { span: { start: text.indexOf(last), end: text.length } });
    expect(result.rows).toEqual([['sink']]);
    expect(notices(result)).toContain('1, 2, 3, 5');
    expect(await rows(`${SINK}USE CATALOG default_catalog; SHOW VIEWS;`)).toEqual([['kept']]);
  });

  test('heartbeats keep a session, and one that has expired is built again', async () => {
    const hasty = await serve(async (request) => {
      const response = await forward(request, cluster.url);
      const text = (await response.text()).replace('"properties":{', '$&"sql-gateway.session.idle-timeout":"300 ms",');
      return new Response(text, response);
    });
    const { sql } = file(hasty.url);
    await sql(`${CATALOG}CREATE TABLE t (n INT);\nDROP TABLE t;\nCREATE TABLE t (m INT);\n${SINK}`);
    const beats = () => hasty.requests.filter(({ path }) => path.endsWith('/heartbeat'));
    await expect.poll(() => beats().length, { timeout: 30_000 }).toBeGreaterThan(1);

    await fetch(cluster.url + beats()[0].path.replace('/heartbeat', ''), { method: 'DELETE' });
    const sent = hasty.requests.length;
    const result = await sql('SHOW TABLES;');
    expect(result.rows).toEqual([['sink'], ['t']]);
    expect(notices(result)).toContain('expired');
    expect(hasty.requests.slice(sent).filter(({ body }) => /(CREATE|DROP) TABLE/.test(body))).toEqual([]);
  });

  test('the command line takes credentials from the environment, through a proxy with a path', async () => {
    const proxy = await serve((request) =>
      request.headers.authorization === `Basic ${btoa('ada:hunter22')}`
        ? forward({ ...request, path: request.path.replace('/flink', '') }, cluster.url)
        : new Response(JSON.stringify(request.headers), { status: 401 }),
    );
    const folder = newFolder({ 'a.sql': 'SHOW CATALOGS;' });
    const as = (password) =>
      run(folder, ['a.sql', '--gateway', `${proxy.url}/flink/`], {
        env: { LAKELAB_GATEWAY_USER: 'ada', LAKELAB_GATEWAY_PASSWORD: password },
      });
    expect(await as('hunter22')).toMatchObject({ exitCode: 0, rows: [['default_catalog']] });
    expect(proxy.requests.some(({ method, path }) => method === 'DELETE' && /sessions\/[^/]+$/.test(path))).toBe(true);
    const refused = await as('hunter23');
    expect(refused).toMatchObject({
      exitCode: 2,
      error: { code: 'gateway-unauthorized', message: expect.stringContaining('LAKELAB_GATEWAY_USER') },
    });
    expect(JSON.stringify(refused)).not.toContain(btoa('ada:hunter23'));
  });

  test('Ctrl+C stops the writes of the command line, and --detach leaves them', async () => {
    const folder = newFolder({ 'a.sql': STREAMING + ENDLESS_WRITE });
    const waiting = startRun(folder, ['a.sql', '--gateway', cluster.url]);
    await expect.poll(() => waiting.events.some(({ type }) => type === 'job')).toBe(true);
    await pressCtrlC(waiting.process, []);
    expect((await waiting.finished).exitCode).toBe(130);
    expect(await running()).toEqual([]);

    const { exitCode, events } = await run(folder, ['a.sql', '--gateway', cluster.url, '--detach']);
    expect(exitCode).toBe(0);
    expect((await running()).map(({ id }) => id)).toEqual([events.find(({ type }) => type === 'job').id]);
  });

  test("the Web UI's port is told from the gateway's", async () => {
    expect((await file(cluster.webUi).failure('SELECT 1;')).code).toBe('not-a-gateway');
  });
});

describe.each(sampleOf(STACKS))(`${ON_STACK}, when things go wrong`, (stack) => {
  const IDLE_MS = 6000;
  const settings = {
    'sql-gateway.session.idle-timeout': `${IDLE_MS} ms`,
    'sql-gateway.session.check-interval': '200 ms',
    'rest.retry.max-attempts': '1',
    'rest.retry.delay': '100 ms',
  };
  const { sql, follow, failure } = sharedLab({ stack });
  let cluster;
  beforeAll(async () => void (cluster = await startCluster(stack, { settings })));
  afterAll(() => cluster?.stop());

  test("only a session whose heartbeats are lost expires on the gateway's own clock", async () => {
    const deaf = await serve((request) =>
      request.path.endsWith('/heartbeat') ? undefined : forward(request, cluster.url),
    );
    const files = [cluster.url, deaf.url].map((url) => ({ gateway: gatewayAt(url), session: 'idle' }));
    for (const file of files) await sql(SINK, file);
    // To ask whether a session has expired would keep it alive.
    await sleep(1.5 * IDLE_MS);
    const results = await Promise.all(files.map((file) => sql('SHOW TABLES;', file)));
    expect(results.map(({ rows }) => rows)).toEqual([[['sink']], [['sink']]]);
    expect(results.map(notices)).toEqual(['', expect.stringContaining('expired')]);
  });

  test('a write outlives its gateway, and is stopped through the next one', async () => {
    const file = { gateway: gatewayAt(cluster.url), session: 'restart' };
    const { jobs } = await sql(STREAMING + ENDLESS_WRITE, file);
    const query = follow('SELECT n FROM ticks;', file);
    await expect.poll(() => query.changes.length).toBeGreaterThan(0);
    await cluster.kill('gateway');
    const revived = cluster.reviveGateway();
    expect((await query.ended).code).toMatch(/^(gateway-unreachable|session-expired)$/);
    await revived;

    expect((await sql('SHOW TABLES;', file)).rows).toEqual([['sink'], ['ticks']]);
    expect(jobs[0].state).toBe('RUNNING');
    await jobs[0].cancel();
    expect(jobs[0].state).toBe('CANCELED');
    expect(await cluster.jobs()).toContainEqual({ id: jobs[0].id, status: 'CANCELED' });
  });

  test('a cluster that has died is told from its gateway', async () => {
    await cluster.kill('cluster');
    const error = await failure('SELECT 1;', { gateway: gatewayAt(cluster.url), session: 'alone' });
    expect(error).toMatchObject({ code: 'cluster-unreachable', facts: { blame: 'setup' } });
  });
});
