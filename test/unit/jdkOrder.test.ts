import { expect, test, vi } from 'vitest';
import { findJdk } from '../../server/toolchain/jdk';

const jdk = (major, place = {}) => ({ homedir: `/jdk-${major}`, hasJavac: true, version: { major }, ...place });
const found = vi.hoisted(() => vi.fn());
vi.mock('jdk-utils', () => ({ findRuntimes: found }));

test.each([
  ['the newest on the PATH', [jdk(17, { isInPathEnv: true }), jdk(25, { isInPathEnv: true })], 25],
  ['the one on the PATH', [jdk(25), jdk(17, { isInPathEnv: true })], 17],
  ['JAVA_HOME', [jdk(25, { isInPathEnv: true }), jdk(21, { isJavaHomeEnv: true })], 21],
])('%s comes first', async (_, runtimes, major) => {
  found.mockResolvedValue(runtimes);
  expect(await findJdk({ oldest: 11, newest: 25 })).toMatchObject({ major });
});
