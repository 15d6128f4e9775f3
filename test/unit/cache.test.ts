import { mkdirSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test, vi } from 'vitest';
import { Cache } from '../../server/common/cache';
import { silentTask } from '../../server/common/task';
import { newFolder } from '../support/folders';

const ENTRY = { kind: 'answers', key: ['a'] };

/** A cache whose entry says how many times it has been built. */
function counting() {
  const cache = new Cache(newFolder());
  const folder = newFolder({ input: 'a', output: 'a' });
  const [input, output] = [path.join(folder, 'input'), path.join(folder, 'output')];
  let builds = 0;
  const build = async () => ({ value: ++builds, inputs: [input], outputs: [output] });
  const record = () => globSync('**/entry.json', { cwd: cache.root, absolute: true })[0];
  return { cache, input, output, record, get: (entry = ENTRY) => cache.get(entry, silentTask(), build) };
}

/** Starts a build that lasts until `finish` is called. */
async function building(cache) {
  let finish;
  const result = cache.get(ENTRY, silentTask(), () => new Promise((resolve) => (finish = resolve)));
  await expect.poll(() => finish, { interval: 5 }).toBeDefined();
  return { result, finish };
}

test('an entry is built once for each key', async () => {
  const { get } = counting();
  expect([await get(), await get(), await get({ ...ENTRY, key: ['b'] })]).toEqual([1, 1, 2]);
});

test.each([
  ['it is half-written', ({ record }) => truncateSync(record(), 20)],
  ['it is not an entry', ({ record }) => writeFileSync(record(), '{"value": 7}')],
  ['an input has changed', ({ input }) => writeFileSync(input, 'longer')],
  ['an input was swapped for an older one of its size', ({ input }) => utimesSync(input, 1000, 1000)],
  ['an output is gone', ({ output }) => rmSync(output)],
  ['the cache was deleted', ({ cache }) => rmSync(cache.root, { recursive: true })],
])('an entry is built again when %s', async (_, damage) => {
  const fixture = counting();
  await fixture.get();
  damage(fixture);
  expect([await fixture.get(), await fixture.get()]).toEqual([2, 2]);
});

test('a reader can ignore a changed input', async () => {
  const { get, input } = counting();
  await get();
  writeFileSync(input, 'longer');
  expect(await get({ ...ENTRY, ignores: (file) => file === input })).toBe(1);
});

test('an input that was saved during the build is not taken as built', async () => {
  const { cache, input } = counting();
  const { result, finish } = await building(cache);
  const start = Date.now();
  await expect.poll(() => Date.now(), { interval: 5 }).toBeGreaterThan(start + 5);
  utimesSync(input, new Date(), new Date());
  finish({ value: 'stale', inputs: [input] });
  await result;
  expect(await cache.peek(ENTRY)).toBeUndefined();
});

test('a build that fails leaves neither an entry nor a lock', async () => {
  const { cache, get } = counting();
  await expect(cache.get(ENTRY, silentTask(), () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(globSync('**/*.lock', { cwd: cache.root, onlyFiles: false })).toEqual([]);
  expect(await get()).toBe(1);
});

test('of two at once, one builds and the other waits for it, or is cancelled', async () => {
  const cache = new Cache(newFolder());
  const { result, finish } = await building(cache);
  const [report, build] = [vi.fn(), vi.fn()];
  const waiting = new Cache(cache.root).get(ENTRY, { ...silentTask(), report }, build);
  await expect.poll(() => report, { interval: 5 }).toHaveBeenCalled();
  await expect(cache.get(ENTRY, silentTask(AbortSignal.abort()), build)).rejects.toMatchObject({ name: 'AbortError' });
  finish({ value: 'first' });
  expect([await result, await waiting]).toEqual(['first', 'first']);
  expect(build).not.toHaveBeenCalled();
});

test('the lock of a process that died is taken over', async () => {
  const { get, record } = counting();
  await get();
  const lock = `${path.dirname(record())}.lock`;
  rmSync(record());
  mkdirSync(lock);
  utimesSync(lock, 1000, 1000);
  expect(await get()).toBe(2);
});
