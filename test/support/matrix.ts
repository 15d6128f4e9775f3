import { TESTED_STACKS } from '../../server/toolchain/stack';

/** The default stack, or every tested one under `--mode all`. */
export const STACKS = import.meta.env.MODE === 'all' ? TESTED_STACKS : TESTED_STACKS.slice(0, 1);

/** Names a `describe.each` over stacks. */
export const ON_STACK = 'Paimon $paimon, Flink $flink';
