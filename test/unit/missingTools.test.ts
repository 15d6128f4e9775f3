import { expect, test, vi } from 'vitest';
import { silentTask } from '../../server/common/task';
import { installHint } from '../../server/toolchain/installHint';
import { findJdk } from '../../server/toolchain/jdk';
import { runMaven } from '../../server/toolchain/maven';
import { newFolder } from '../support/folders';

// Both search the usual install folders, which no environment variable hides.
vi.mock('which', () => ({ default: async () => null }));
vi.mock('jdk-utils', () => ({
  findRuntimes: async () => [{ homedir: '/jre', hasJavac: false, version: { major: 17 } }],
}));

test.each([
  ['jdk', 'win32', '"winget install '],
  ['jdk', 'darwin', '"brew install '],
  ['jdk', 'linux', '"sudo apt install default-jdk" or "sudo dnf install '],
  ['maven', 'win32', '"scoop install maven" or "choco install maven"'],
  ['maven', 'darwin', '"brew install maven"'],
  ['maven', 'freebsd', '"sudo apt install maven"'],
])('the hint for %s on %s has %s', (tool, platform, command) => {
  expect(installHint(tool, platform)).toContain(command);
});

test('with only a JRE, the message says so and how to install a JDK', async () => {
  await expect(findJdk({ oldest: 11, newest: 25 })).rejects.toMatchObject({
    code: 'missing-jdk',
    message: `A JDK 11 or newer is needed, but there is only: JRE 17 (/jre). ${installHint('jdk')}`,
  });
});

test('without Maven, the message says how to install it', async () => {
  await expect(runMaven({}, newFolder(), [], silentTask())).rejects.toMatchObject({
    code: 'missing-maven',
    message: `Maven was not found. ${installHint('maven')}`,
  });
});
