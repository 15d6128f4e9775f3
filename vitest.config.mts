import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

// `--mode all` adds the full version matrices, and `--mode bench` runs the benchmarks in place of the tests.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'bench' ? 'test/bench/*.bench.ts' : 'test/**/*.test.ts'],
    globalSetup: 'test/support/globalSetup.ts',
    reporters: mode === 'bench' ? 'dot' : 'verbose',
    disableConsoleIntercept: true,
    // Each file has JVMs of its own, and they take the cores.
    fileParallelism: false,
    testTimeout: (mode === 'bench' ? 20 : 5) * MINUTE,
    hookTimeout: 10 * MINUTE,
    expect: { poll: { timeout: MINUTE, interval: 100 } },
  },
}));
