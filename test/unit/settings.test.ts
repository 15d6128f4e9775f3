import { expect, test } from 'vitest';
import { Settings } from '../../server/engine/settings';

const INTERVAL = 'execution.checkpointing.interval';
const batch = new Settings();
const streaming = batch.with('execution.runtime-mode', 'STREAMING');
const values = (settings, isQuery = false) => settings.forFlink({ scratch: '/scratch' }, isQuery ? 'query' : 'other');

test('batch is the default, and always waits for its writes', () => {
  expect(values(batch.with('table.dml-sync', 'false'))).toMatchObject({
    'execution.runtime-mode': 'batch',
    'table.dml-sync': 'true',
  });
});

test('streaming has checkpoints and no restarts', () => {
  expect(values(streaming)).toMatchObject({ [INTERVAL]: '2 s', 'restart-strategy.type': 'none' });
});

test("a file's checkpoint interval wins in streaming, and waits in batch", () => {
  expect(values(streaming.with(INTERVAL, '1 min'))[INTERVAL]).toBe('1 min');
  expect(values(batch.with(INTERVAL, '1 min'))).not.toHaveProperty([INTERVAL]);
});

test.each([
  ['restart-strategy', 'restart-strategy.type'],
  ['state.checkpoints.dir', 'execution.checkpointing.dir'],
])('the old spelling %s is not overridden by our %s', (old, ours) => {
  expect(values(streaming)).toHaveProperty([ours]);
  expect(values(streaming.with(old, 'x'))).not.toHaveProperty([ours]);
});

test('only a query that cannot restart gives up exactly-once', () => {
  const restarting = streaming.with('restart-strategy.type', 'fixed-delay');
  const all = [values(streaming, true), values(streaming), values(restarting, true)];
  expect(all.map((each) => each['execution.checkpointing.mode'])).toEqual(['AT_LEAST_ONCE', undefined, undefined]);
});

test('forgetting gives new settings, and leaves the old', () => {
  const set = streaming.with('a', '1');
  expect(values(set.without('a'))).toEqual(values(streaming));
  expect(values(set.without())).toEqual(values(batch));
  expect(values(set).a).toBe('1');
});

test('savepoints go where the file says, or else into the workspace', () => {
  expect(batch.savepointFolder('/w')).toBe('file:///w/.lakelab/savepoints');
  expect(batch.with('state.savepoints.dir', 'file:///s').savepointFolder('/w')).toBe('file:///s');
});

test('an interval of 0 switches checkpoints off', () => {
  expect(values(streaming.with('execution.checkpointing.interval', '0 s'))).not.toHaveProperty([
    'execution.checkpointing.interval',
  ]);
});
