import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { authorizationFor, gatewayUrl } from '../../server/gateway/gateway';
import { decodePage } from '../../server/gateway/page';
import { reachOf, textForGateway } from '../../server/gateway/statements';
import { splitStatements } from '../../server/sql/split';
import { run } from '../support/cli';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { awkwardText, forAll } from '../support/properties';
import { gatewayAt, serve } from '../support/realCluster';
import { CATALOG } from '../support/scripts';

const statement = (sql) => splitStatements(sql)[0];

describe('a page', () => {
  const KINDS = { INSERT: '+I', UPDATE_BEFORE: '-U', UPDATE_AFTER: '+U', DELETE: '-D' };
  const long = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(String);
  const decimal = fc.tuple(long, fc.stringMatching(/^\d{1,19}$/)).map((parts) => parts.join('.'));
  const cell = fc.oneof(long, decimal, awkwardText, fc.constantFrom(null, 'null', '1.0E21'));
  const row = fc.record({ kind: fc.constantFrom(...Object.keys(KINDS)), fields: fc.tuple(cell, cell) });
  const columns = ['a', 'b'].map((name) => ({ name, logicalType: { type: 'BIGINT' } }));
  const reply = (data) => `{"resultType": "EOS", "results": {"columns": ${JSON.stringify(columns)}, "data": ${data}}}`;

  test('keeps every digit and character of its values', async () => {
    await forAll(fc.array(row), (rows) => {
      const page = decodePage(JSON.parse(reply(JSON.stringify(rows))));
      expect(page.rows).toEqual(rows.map(({ kind, fields }) => [KINDS[kind], ...fields]));
    });
  });

  test('is refused if a value has come as a JSON number', async () => {
    await forAll(fc.oneof(long, decimal), (number) => {
      expect(decodePage(JSON.parse(reply(`[{"kind": "INSERT", "fields": [null, ${number}]}]`)))).toBeUndefined();
    });
  });

  test('is refused, or still has a text for every column, whichever part of it is wrong', async () => {
    const part = fc.constantFrom('results', 'columns', 'logicalType', 'data', 'kind', 'fields', '0', '1');
    await forAll(fc.tuple(fc.array(row, { minLength: 1 }), part, fc.jsonValue()), ([rows, wrong, junk]) => {
      const page = decodePage(JSON.parse(reply(JSON.stringify(rows)), (key, value) => (key === wrong ? junk : value)));
      for (const [kind, ...cells] of page?.rows ?? []) {
        expect(Object.values(KINDS)).toContain(kind);
        expect(cells.map((each) => typeof (each ?? ''))).toEqual(page.columns.map(() => 'string'));
      }
    });
  });

  test('gives only the token of the next one', () => {
    const nextResultUri = 'http://elsewhere.invalid/v2/sessions/a/operations/b/result/9007199254740993?rowFormat=JSON';
    expect(decodePage({ resultType: 'NOT_READY', nextResultUri })).toMatchObject({
      isReady: false,
      next: '9007199254740993',
    });
    expect(decodePage({ resultType: 'PAYLOAD' })).toBeUndefined();
  });
});

test.each([
  ["SET 'a' = 'b'", 'session'],
  ['DROP TEMPORARY VIEW v', 'session'],
  ['CREATE TABLE IF NOT EXISTS `my t` (a INT, b AS a + 1)', 'currentCatalog'],
  ['DROP TABLE t', 'currentCatalog'],
  ['DROP TABLE IF EXISTS lake.db.t', undefined],
  ['DROP DATABASE `la ke` /* far */ . db CASCADE', undefined],
  ['CREATE TABLE t AS SELECT 1', undefined],
  ['DROP CATALOG lake', undefined],
  ['DELETE FROM t', undefined],
])('%s reaches %s', (sql, reach) => expect(reachOf(statement(sql))).toBe(reach));

test('a warehouse is a URI or a path, and a statement set keeps its lines', () => {
  const sql = statement("SELECT '${warehouse}'");
  expect(textForGateway(sql, "s3://b/it's $&")).toBe("SELECT 's3://b/it''s $&'");
  expect(textForGateway(sql, '/data/湖 仓')).toBe("SELECT 'file:///data/湖 仓'");
  expect(textForGateway(statement('BEGIN -- ;\nSTATEMENT SET;\nINSERT INTO t VALUES (1);\nEND;'))).toBe(
    'EXECUTE STATEMENT SET BEGIN\n \nINSERT INTO t VALUES (1);\nEND',
  );
});

test('an address has one spelling, and no error repeats a secret', () => {
  expect(gatewayUrl('HTTPS://Flink.Example:443/sql//')).toBe('https://flink.example/sql');
  for (const bad of ['localhost:8083', 'http://ada:hunter22@flink.example', 'http://flink.example?token=hunter22'])
    expect(() => gatewayUrl(bad)).toThrow(/^(?!.*hunter22).*address/);
  expect(() => authorizationFor({ token: 'hunter22\nmore' })).toThrow(/^(?!.*hunter22)A token/);
});

describe('a run', () => {
  const { failure } = sharedLab();
  const withToken = (url) => ({ gateway: gatewayAt(url, { authorization: async () => 'Bearer hunter22' }) });

  test.each([
    [CATALOG, {}, 'no-cluster-warehouse'],
    ['SELECT 1;\n-- lakelab: without flink-json\nSELECT 2;', {}, 'not-on-cluster'],
    ['SELECT 1;', { debugging: {} }, 'not-on-cluster'],
  ])('of %j %j is refused before anything is sent', async (sql, request, code) => {
    const { url, requests } = await serve(() => Response.json({}));
    expect((await failure(sql, { gateway: gatewayAt(url), ...request })).code).toBe(code);
    expect(requests).toEqual([]);
  });

  test('follows no redirect', async () => {
    const other = await serve(() => Response.json({}));
    const { url } = await serve(({ path }) => Response.redirect(other.url + path, 307));
    expect(await failure('SELECT 1;', withToken(url))).toMatchObject({
      code: 'gateway-redirect',
      message: expect.stringContaining(other.url),
    });
    expect(other.requests).toEqual([]);
  });

  test.each([
    ['not-a-gateway', () => new Response('<html>')],
    ['not-a-gateway', () => Response.json({ sessionHandle: '../..' })],
    ['gateway-unreachable', () => undefined],
    ['gateway-unreachable', () => new Response('', { status: 503 })],
    ['statement-failed', ({ headers }) => Response.json({ errors: [headers.authorization] }, { status: 500 })],
  ])('ends with %s at a bad reply, and without the token', async (code, answer) => {
    const { url, requests } = await serve(answer);
    const error = await failure('SELECT 1;', withToken(url));
    expect(error.code).toBe(code);
    expect(JSON.stringify([error.message, error.facts])).not.toContain('hunter22');
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer hunter22']);
  });

  test('refuses the flags and files that are for an embedded engine', async () => {
    const { url, requests } = await serve(() => Response.json({}));
    const folder = newFolder({ 'a.sql': 'SELECT 1;', 'A.java': 'class A {}' });
    for (const args of [
      ['A.java', '--gateway', url],
      ['a.sql', '--gateway', url, '--reset'],
      ['a.sql', '--detach'],
    ])
      expect((await run(folder, args)).exitCode).toBe(2);
    expect(requests).toEqual([]);
  });
});
