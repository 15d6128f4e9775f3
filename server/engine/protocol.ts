// The messages between us and server/runner. Each is one line of JSON.

export interface Column {
  name: string;
  type: string;
}

/** A value as Flink prints it. */
export type Cell = string | null;
export type RowKind = '+I' | '-U' | '+U' | '-D';
export type Row = [kind: RowKind, ...cells: Cell[]];

export interface Failure {
  /** Each exception's class and message, from the outermost to the root. */
  causes: string[];
  trace: string;
}

export interface Execution {
  settings: Record<string, string>;
  /** One, or those of a statement set, or none to have only the settings checked. */
  statements: string[];
  asSet?: boolean;
  /** Skip it unless all that it changes is the session. */
  restoring?: boolean;
}

/** Statements that Flink parses, and leaves to its client. */
export type ClientCommand =
  | { kind: 'set'; key: string; value: string }
  | { kind: 'reset'; key?: string }
  | { kind: 'showSettings' }
  | { kind: 'showJobs'; job?: string }
  | { kind: 'stopJob'; job: string; savepoint: boolean; drain: boolean }
  | { kind: 'quit' };

export type Outcome =
  | ClientCommand
  | { kind: 'rejected'; index: number; failure: Failure }
  | { kind: 'done'; shapesSession: boolean }
  | { kind: 'rows'; cursor: number; columns: Column[] };

/** Each method's parameters and result. */
export interface Methods {
  execute: [Execution & { session: number }, Outcome];
  closeSession: [{ session: number }, unknown];
  fetch: [{ cursor: number }, { rows: Row[]; ended: boolean; failure?: Failure }];
  closeCursor: [{ cursor: number }, unknown];
  cancelJob: [{ job: string }, unknown];
  stopWithSavepoint: [{ job: string; drain: boolean; directory: string }, string];
  /** Of a class in server/runner/extras. */
  callMain: [{ main: string; args: string[] }, unknown];
  /** These two are served by an engine that only checks. */
  check: [{ statements: string[] }, (Failure | null)[]];
  describe: [{ classes: string[] }, unknown];
  releaseMemory: [object, unknown];
  /** Answers `inputWanted`. Without `base64`, the input has ended. */
  type: [{ base64?: string }, unknown];
  finish: [object, unknown];
}

export interface JobStart {
  job: string;
  name: string;
  /** Its rows come back to us, and go to no table. */
  isQuery: boolean;
  webUi: string;
  /** The id of the `execute` that submitted it. */
  request: number;
}

export interface JobEnd {
  job: string;
  state: 'FINISHED' | 'CANCELED' | 'FAILED';
  failure?: Failure;
}

export type Stream = 'stdout' | 'stderr';

export type Message =
  | { event?: undefined; id: number; result?: unknown; failure?: Failure }
  | { event: 'output'; stream: Stream; base64: string }
  | { event: 'clusterStarted'; webUi: string }
  | ({ event: 'jobStarted' } & JobStart)
  | ({ event: 'jobEnded' } & JobEnd)
  | { event: 'inputWanted' }
  | { event: 'mainEnded'; failure?: Failure }
  | { event: 'finished'; status: number };

/** What a request rejects with when the Java that served it threw. */
export class JavaException extends Error {
  constructor(readonly failure: Failure) {
    super(failure.causes.at(-1));
  }
}
