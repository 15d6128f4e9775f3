import { test } from 'vitest';
import { TESTED_STACKS } from '../../server/toolchain/stack';

export const IS_FULL_RUN = import.meta.env.MODE === 'all';

/** The default stack, or every tested one under `--mode all`. */
export const STACKS = IS_FULL_RUN ? TESTED_STACKS : TESTED_STACKS.slice(0, 1);

/** Names a `describe.each` over stacks. */
export const ON_STACK = 'Paimon $paimon, Flink $flink';

/** All of these cases under `--mode all`, and else only those that are named. */
export const sampleOf = (cases, ...named) => (IS_FULL_RUN ? cases : named);

/** For a slow test of a corner, whose feature has other tests. */
export const fullRunTest = IS_FULL_RUN ? test : () => undefined;

/** All of these cases under `--mode all`, and else the first few. */
export const firstOf = (cases, count = 1) => (IS_FULL_RUN ? cases : cases.slice(0, count));
