import type { Task } from '../../common/task';
import type { Span } from '../../common/text';
import type { Stream } from '../../engine/protocol';
import type { Debugging } from '../../engine/run';
import type { LabSettings } from '../../lab';
import type { Debugger } from '../debugger';

export interface LaunchArguments {
  program: string;
  /** Of the one SQL statement to debug. */
  line?: number;
  /** Of the SQL that is selected in the editor, and the digest of the text that it is a span of. */
  selection?: Span & { of: string };
  mainClass?: string;
  args?: string[];
  cwd?: string;
  warehouse?: string;
  paimon?: string;
  flink?: string;
  /** Places, or `Class#method`. It stops once, at the first of them that is reached. */
  stopAt?: string[];
  holdAllThreads?: boolean;
  noDebug?: boolean;
}

export interface AttachArguments {
  host?: string;
  port: number | string;
  sourceFolders?: string[];
  holdAllThreads?: boolean;
}

export interface ProgramRun {
  debug: Debugger;
  /** Absent for Run Without Debugging. */
  debugging?: Debugging;
  task: Task;
  /** To the debug console. */
  print: (stream: Stream | 'console', text: string) => void;
}

/** Gives the exit code. */
export type Program = (run: ProgramRun) => Promise<number>;

/** The editor or the command line, which differ in where a program comes from and where its results go. */
export interface DebugHost {
  settings(): LabSettings;
  /** Rejects if there is no such program. */
  open(launch: LaunchArguments): Promise<Program>;
}
