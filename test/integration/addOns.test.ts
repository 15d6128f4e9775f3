import { expect, test } from 'vitest';
import { sharedLab } from '../support/lab';
import { ON_STACK, STACKS } from '../support/matrix';
import { STREAMING } from '../support/scripts';

const { lab, rows, failure } = sharedLab();
const wholeFile = { span: undefined };

test.each(STACKS)(`a Kafka table is planned on ${ON_STACK}`, async (stack) => {
  const [[plan]] = await rows(
    `${STREAMING} CREATE TABLE clicks (page STRING) WITH ('connector' = 'kafka', 'topic' = 'clicks', 'format' = 'json',
      'properties.bootstrap.servers' = '127.0.0.1:0', 'scan.startup.mode' = 'earliest-offset');
    EXPLAIN JSON_EXECUTION_PLAN INSERT INTO clicks SELECT * FROM clicks`,
    { ...wholeFile, stack },
  );
  expect(plan).toMatch(/Source: clicks[^]*Writer/);
});

test('an Iceberg table is written and read, on the Flink that suits it', async () => {
  const script = `CREATE CATALOG ice WITH ('type' = 'iceberg', 'catalog-type' = 'hadoop', 'warehouse' = '\${warehouse}');
    CREATE DATABASE ice.db; CREATE TABLE ice.db.t (id BIGINT, v STRING);
    INSERT INTO ice.db.t VALUES (1, 'a'); SELECT * FROM ice.db.t`;
  expect(await rows(script, wholeFile)).toEqual([['1', 'a']]);
  expect(lab.engines.all.at(-1).runtime.versions.flink).toBe('1.20.3');
});

test("Fluss's own factory gets a Fluss catalog", async () => {
  // With no server named, it fails before it would connect.
  const { message, facts } = await failure("CREATE CATALOG fluss WITH ('type' = 'fluss')", wholeFile);
  expect(facts.detail).toContain('at org.apache.fluss.');
  expect(message).toMatch(/bootstrap/);
});
