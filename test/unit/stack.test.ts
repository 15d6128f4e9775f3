import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addOnDependencies, addOnsAskedFor, baseDependencies, completeStack } from '../../server/toolchain/stack';

test.each([
  [{}, '2.0.0', '2.2.0'],
  [{ paimon: '2.1.0' }, '2.1.0', '2.2.0'],
  [{ paimon: '1.3' }, '1.3.1', '1.20.3'],
  [{ paimon: '1.2.0' }, '1.2.0', '1.20.3'],
  [{ paimon: '3.0-SNAPSHOT' }, '3.0-SNAPSHOT', '2.2.0'],
  [{ flink: '1.20' }, '1.3.1', '1.20.3'],
  [{ flink: '1.19' }, '1.3.1', '1.19.0'],
  [{ flink: '2.1.1' }, '2.0.0', '2.1.1'],
])('%j is Paimon %s with Flink %s', (wish, paimon, flink) => {
  expect(completeStack(wish)).toEqual({ paimon, flink });
});

test.each(['latest', '2', 'v2.0.0', '2.0.0</version>', '2.0.0:tests'])('%s is refused as a version', (paimon) => {
  expect(() => completeStack({ paimon })).toThrow(expect.objectContaining({ code: 'bad-version' }));
});

test('any release is taken as given, and fills every coordinate', async () => {
  const version = fc.tuple(fc.nat(3), fc.nat(25), fc.nat(4)).map((parts) => parts.join('.'));
  const holds = fc.property(fc.record({ paimon: version, flink: version }, { requiredKeys: [] }), (wish) => {
    const stack = completeStack(wish);
    expect(stack).toMatchObject(wish);
    expect(completeStack(stack)).toEqual(stack);
    for (const [coordinates] of baseDependencies(stack)) expect(coordinates).toMatch(/^[\w.-]+:[\w.-]+:[\d.]+$/);
  });
  await fc.assert(holds, { seed: 1 });
});

test.each([
  ["WITH ('connector'='upsert-kafka', 'value.format' = 'avro')", ['Kafka', 'Avro']],
  ["WITH ('TYPE' =\n 'Iceberg')", ['Iceberg']],
  ["SET 'state.backend.type' = 'rocksdb'", ['RocksDB']],
  ['import org.apache.fluss.client.Connection;', ['Fluss']],
  ['TableDescriptor.forConnector("kafka").format("avro")', ['Kafka', 'Avro']],
  ['settings.set(StateBackendOptions.STATE_BACKEND, "rocksdb");', ['RocksDB']],
  ['settings.setString("state.backend.type", "rocksdb");', ['RocksDB']],
  ["WITH ('connector' = 'filesystem', 'format' = 'json', 'topic' = 'kafka')", []],
  ["WITH ('file.format' = 'avro', 'metadata.iceberg.storage' = 'table-location')", []],
  ['System.out.println("kafka");', []],
])('%s asks for %j', (code, names) => {
  expect(addOnsAskedFor(code).map(({ name }) => name)).toEqual(names);
});

const [kafka] = addOnsAskedFor("'connector' = 'kafka'");

test.each([
  ['1.19.3', '3.3.0-1.19'],
  ['1.20.3', '3.4.0-1.20'],
  ['2.1.1', '4.0.1-2.0'],
  ['2.10.0', '5.0.0-2.2'],
])('Flink %s gets the Kafka connector %s', (flink, version) => {
  expect(addOnDependencies(kafka, { flink })).toEqual([[`org.apache.flink:flink-connector-kafka:${version}`]]);
});

test.each(['1.9.0', '3.0.0'])('Flink %s has no Kafka connector that we know', (flink) => {
  expect(() => addOnDependencies(kafka, { flink })).toThrow(expect.objectContaining({ code: 'missing-connector' }));
});
