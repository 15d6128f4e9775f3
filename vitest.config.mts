import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;
/** These rebuild dist/, or need both cores to themselves. */
const ALONE = ['test/editor/*.test.ts', 'test/integration/packaging.test.ts'];
/** Too slow for `npm test`. */
const ONLY_IN_FULL_RUN = ['test/editor/chinese.test.ts'];
const FAULTS = ['test/faults/*.faults.ts', 'test/integration/{*Faults,mavenMirror,resume}.test.ts'];

// `--mode all` adds the full version matrices. `--mode bench` and `--mode faults` run those in place of the tests.
export default defineConfig(({ mode }) => {
  const group = (name: string, groupOrder: number, maxWorkers: number, include: string[], exclude: string[] = []) => ({
    mode,
    test: {
      name,
      include,
      exclude: mode === 'all' ? exclude : [...exclude, ...ONLY_IN_FULL_RUN],
      maxWorkers,
      sequence: { groupOrder },
      disableConsoleIntercept: true,
      testTimeout: ({ bench: 20, faults: 60 }[mode] ?? 5) * MINUTE,
      hookTimeout: 10 * MINUTE,
      expect: { poll: { timeout: MINUTE, interval: 100 } },
    },
  });
  const tests = [group('together', 1, 2, ['test/**/*.test.ts'], ALONE), group('alone', 2, 1, ALONE)];
  const apart = { bench: ['test/bench/*.bench.ts'], faults: FAULTS }[mode];
  return {
    test: {
      globalSetup: 'test/support/globalSetup.ts',
      reporters: mode === 'bench' ? 'dot' : 'verbose',
      projects: apart ? [group(mode, 1, 1, apart)] : tests,
    },
  };
});
