import os from 'node:os';
import path from 'node:path';
import type { Jvm } from './jvm';
import { checkpointsIn } from './scratch';
import { fileUri } from './warehouse';

const MODE = 'execution.runtime-mode';
const CHECKPOINT_INTERVAL = 'execution.checkpointing.interval';
const OWN_CHECKPOINTS = /^(state\.(checkpoints\.dir|checkpoint-storage)|execution\.checkpointing\.(dir|storage))$/;
const SCHEDULING = /scheduler|shuffle-mode|^execution\.batch\.|parallelism/;

export type StatementKind = 'query' | 'insertOfValues' | 'other';

/** The values that a file has SET, over our defaults for its runtime mode. Immutable. */
export class Settings {
  constructor(private readonly own: ReadonlyMap<string, string> = new Map()) {}

  with(key: string, value: string): Settings {
    return new Settings(new Map(this.own).set(key, value));
  }

  /** Without a key, forgets them all. */
  without(key?: string): Settings {
    return new Settings(new Map([...this.own].filter(([other]) => key !== undefined && other !== key)));
  }

  get isStreaming(): boolean {
    return this.own.get(MODE)?.toLowerCase() === 'streaming';
  }

  get hasCheckpointsOff(): boolean {
    return /^0+\s*[a-z]*$/i.test(this.own.get(CHECKPOINT_INTERVAL) ?? '');
  }

  /** Else the file looks after them itself, or has none. */
  get leavesCheckpointsToUs(): boolean {
    return (
      this.isStreaming && !this.hasCheckpointsOff && ![...this.own.keys()].some((key) => OWN_CHECKPOINTS.test(key))
    );
  }

  savepointFolder(workspace: string): string {
    const chosen = this.own.get('execution.checkpointing.savepoint-dir') ?? this.own.get('state.savepoints.dir');
    return chosen ?? fileUri(path.join(workspace, '.lakelab', 'savepoints'));
  }

  forFlink(
    { scratch, isForDebugging }: Pick<Jvm, 'scratch' | 'isForDebugging'>,
    kind: StatementKind = 'other',
    ofAttempt?: Record<string, string>,
  ): Record<string, string> {
    // Flink prefers a key's new spelling, so ours must give way where the file has an old one.
    const unlessSet = (spellings: RegExp, key: string, value: string) =>
      [...this.own.keys()].some((own) => spellings.test(own)) ? {} : { [key]: value };
    if (!this.isStreaming) {
      const own = [...this.own].filter(([key]) => key !== CHECKPOINT_INTERVAL);
      const parallelism = String(isForDebugging ? 1 : Math.min(os.availableParallelism(), 8));
      return {
        [MODE]: 'batch',
        'parallelism.default': parallelism,
        // A few literal rows need not wait on disk between stages, which is a sixth of such a statement's time.
        ...(kind === 'insertOfValues' && {
          ...unlessSet(SCHEDULING, 'jobmanager.scheduler', 'Default'),
          ...unlessSet(SCHEDULING, 'execution.batch-shuffle-mode', 'ALL_EXCHANGES_PIPELINED'),
        }),
        ...Object.fromEntries(own),
        'table.dml-sync': 'true',
      };
    }
    const streaming: Record<string, string> = {
      'parallelism.default': '1',
      // A lake write commits only at a checkpoint.
      [CHECKPOINT_INTERVAL]: '2 s',
      ...unlessSet(OWN_CHECKPOINTS, 'execution.checkpointing.dir', fileUri(checkpointsIn(scratch))),
      ...ofAttempt,
      // With checkpoints on, a failed job would restart for ever and look like a hang.
      ...unlessSet(/^restart-strategy/, 'restart-strategy.type', 'none'),
      // Paimon's sink fails once on purpose, if it had to commit what the checkpoint held.
      ...(ofAttempt?.['execution.savepoint.path'] &&
        unlessSet(/^restart-strategy/, 'restart-strategy.type', 'fixed-delay')),
      // Exactly-once would hold a query's rows back until the next checkpoint, for a restart that never comes.
      ...(kind === 'query' && unlessSet(/^restart-strategy/, 'execution.checkpointing.mode', 'AT_LEAST_ONCE')),
      ...Object.fromEntries(this.own),
    };
    // Flink refuses an interval of 0. It is off when it has none, which our default leaves no other way to say.
    return Object.fromEntries(
      Object.entries(streaming).filter(([key]) => key !== CHECKPOINT_INTERVAL || !this.hasCheckpointsOff),
    );
  }
}
