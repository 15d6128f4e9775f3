import { expect, test } from 'vitest';
import { asLakelabError } from '../../server/common/errors';
import { mavenFailure } from '../../server/toolchain/mavenLog';

test.each([
  ['ENOSPC: no space left on device, write', 'disk-full'],
  ["EROFS: read-only file system, open '/w/a.json'", 'not-writable'],
  ["EACCES: permission denied, mkdir '/w/.lakelab'", 'not-writable'],
  ["EPERM: operation not permitted, mkdir 'C:\\w\\.lakelab'", 'not-writable'],
  ["EACCES: permission denied, open '/w/a.sql'", 'no-permission'],
  ["ENOSPC: System limit for number of file watchers reached, watch '/w'", 'system-error'],
])("Node's %s is quoted, as %s", (message, code) => {
  const error = asLakelabError(Object.assign(new Error(message), { syscall: 'any' }));
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
});

test('a download onto a full disk is not blamed on the network', () => {
  const log = `[ERROR] Could not transfer artifact a:b:jar:1 from/to ours (https://ours.example): No space left on device -> [Help 1]`;
  expect(mavenFailure(log)).toMatchObject({ code: 'disk-full', message: expect.stringContaining('device. A disk') });
});
