import type { LakelabError } from '../common/errors';
import type { Vm } from '../debug/jdwp/vm';
import type { Runtime } from '../toolchain/runtime';
import type { Job } from './job';
import type { Jvm } from './jvm';
import type { Column, Row, Stream } from './protocol';

/** What happens in a run, in order. A failure is thrown instead, and ends it. */
export type RunEvent =
  | { type: 'statement'; line: number; sql: string; engine: 'flink' | 'trino' }
  | { type: 'columns'; columns: Column[]; isStreaming: boolean }
  | { type: 'rows'; rows: Row[] }
  /** A job that runs on after its statement, or one that a main started. */
  | { type: 'job'; job: Job }
  | { type: 'output'; stream: Stream; text: string }
  | { type: 'notice'; text: string }
  /** The statement has failed as its script said it would. `done` follows. */
  | { type: 'expectedError'; error: LakelabError }
  | { type: 'done'; elapsedMs: number };

/** No more rows are fetched until its promise resolves, so a slow reader slows the job and fills no buffer. */
export type RunListener = (event: RunEvent) => void | Promise<void>;

/** Makes a run a debug run. */
export interface Debugging {
  /** What an earlier attempt has created need not be created again. */
  isRestart: boolean;
  /** The user's code waits for it. The signal is the run's. */
  attach(jvm: Jvm, vm: Vm, signal: AbortSignal, main?: { file: string; text: string }): Promise<void>;
  /** The statement on this line is about to run. */
  reaches?(line: number): void;
}

/** The surroundings of the statements of one run. */
export interface SqlRun {
  jvm: Jvm;
  runtime: Runtime;
  file?: string;
  workspace: string;
  warehouse: string;
  /** Besides `${warehouse}`: the addresses of services, and the values that were kept. */
  variables?: Map<string, string>;
  signal: AbortSignal;
  emit: RunListener;
  debugging?: Debugging;
}
