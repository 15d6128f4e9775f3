import {
  BreakpointEvent,
  ContinuedEvent,
  Event,
  InitializedEvent,
  OutputEvent,
  TerminatedEvent,
  ThreadEvent,
} from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { t } from '@vscode/l10n';
import { LakelabError } from '../../common/errors';
import type { Armed } from '../breakpoints/armed';
import { atException, type ExceptionFilter } from '../breakpoints/atException';
import { atLine } from '../breakpoints/atLine';
import { atMethod } from '../breakpoints/atMethod';
import type { Breakpoint } from '../breakpoints/breakpoint';
import type { Conditions } from '../breakpoints/trigger';
import { Debugger } from '../debugger';
import type { StepDepth } from '../jdwp/events';
import type { Halt } from '../jdwp/requests';
import type { JavaThread } from '../jdwp/threads';
import { AsyncSession, type Handlers } from './asyncSession';
import { capabilities } from './capabilities';
import type { AttachArguments, DebugHost, LaunchArguments } from './host';
import { Inspector } from './inspector';
import { Lifecycle } from './lifecycle';

const conditionsOf = ({ condition, hitCondition, logMessage }: Conditions) => ({ condition, hitCondition, logMessage });

/** The Debug Adapter Protocol, onto one Debugger. */
export class Adapter extends AsyncSession {
  readonly debug = new Debugger();
  private readonly inspector = new Inspector(() => this.debug.debuggee);
  private readonly halts = new WeakMap<JavaThread, Halt>();
  /** The breakpoints that the client has been told of. */
  private readonly known = new WeakSet<Armed>();
  private readonly lifecycle: Lifecycle;

  constructor(host: DebugHost) {
    super();
    const print = (category: string, text: string) => this.sendEvent(new OutputEvent(text, category));
    this.lifecycle = new Lifecycle(host, this.debug)
      .on('print', print)
      .on('exited', (exitCode) => this.sendEvent(new Event('exited', { exitCode })))
      .on('ended', () => this.sendEvent(new TerminatedEvent()));
    this.debug
      .on('attached', () => void this.announceThread())
      // The client knows of those that it has asked for.
      .on('resumed', (threadId) => threadId === undefined && this.sendEvent(new ContinuedEvent(0, true)))
      .on('log', (text) => print('console', `${text}\n`))
      .on('halted', (thread, halts) => this.announceHalt(thread, halts))
      .on('breakpointChanged', (armed) => {
        if (this.known.has(armed)) this.sendEvent(new BreakpointEvent('changed', this.describe(armed)));
      });
  }

  protected readonly handlers: Handlers = {
    initialize: (client: Dap.InitializeRequestArguments, after) => {
      this.client = client;
      after(() => this.sendEvent(new InitializedEvent()));
      return capabilities();
    },
    launch: (launch: LaunchArguments) => this.lifecycle.launch(launch),
    attach: (attach: AttachArguments) => this.lifecycle.attach(attach),
    configurationDone: () => this.lifecycle.configure(),
    restart: async () => {
      await this.lifecycle.restart();
      this.sendEvent(new ContinuedEvent(0, true));
    },
    disconnect: async (_, after) => {
      await this.lifecycle.stop();
      after(() => this.emit('disconnected'));
    },

    setBreakpoints: ({ source: { path: file = '' }, breakpoints = [] }: Dap.SetBreakpointsArguments) =>
      this.set(
        `file ${file}`,
        breakpoints.map((each) => atLine(file, each.line + this.lineShift, conditionsOf(each))),
      ),
    setFunctionBreakpoints: ({ breakpoints }: Dap.SetFunctionBreakpointsArguments) =>
      this.set(
        'methods',
        breakpoints.map((each) => atMethod(each.name, conditionsOf(each))),
      ),
    setExceptionBreakpoints: ({ filters, filterOptions = [] }: Dap.SetExceptionBreakpointsArguments) => {
      const all = [...filters.map((filterId) => ({ filterId, condition: undefined })), ...filterOptions];
      return this.set(
        'exceptions',
        all.map(({ filterId, condition }) => atException(filterId as ExceptionFilter, condition)),
      );
    },

    continue: async ({ threadId }: Dap.ContinueArguments) => {
      const allThreadsContinued = this.debug.debuggee?.holds.areAllHeld ?? false;
      await this.debug.resume(BigInt(threadId));
      this.inspector.forgetReleased();
      return { allThreadsContinued };
    },
    next: (args: Dap.NextArguments) => this.step(args, 'over'),
    stepIn: (args: Dap.StepInArguments) => this.step(args, 'into'),
    stepOut: (args: Dap.StepOutArguments) => this.step(args, 'out'),
    pause: async ({ threadId }: Dap.PauseArguments, after) => {
      const holds = this.debug.debuggee?.holds;
      if (!holds) throw new LakelabError('not-started', t('The program has not started yet.'), { blame: 'input' });
      await holds.holdAll();
      const thread = await this.inspector.threadToShow(threadId);
      after(() => this.announceHalt(thread, [{ reason: 'pause' }]));
    },

    threads: async () => ({ threads: await this.inspector.threads() }),
    stackTrace: async (args: Dap.StackTraceArguments) => {
      const trace = await this.withProgress(this.lifecycle.signal, (task) => this.inspector.stackTrace(args, task));
      for (const frame of trace.stackFrames) if (frame.source) frame.line -= this.lineShift;
      return trace;
    },
    scopes: ({ frameId }: Dap.ScopesArguments) => ({ scopes: this.inspector.scopes(frameId) }),
    variables: async (args: Dap.VariablesArguments) => ({ variables: await this.inspector.variables(args) }),
    evaluate: (args: Dap.EvaluateArguments) => this.inspector.evaluate(args),
    anchor: ({ frameId }: Dap.ScopesArguments) => this.inspector.anchor(frameId),
    exceptionInfo: async ({ threadId }: Dap.ExceptionInfoArguments) => {
      const { event, description } = this.halts.get(this.inspector.heldThread(threadId)) ?? {};
      const exceptionId = (await event?.exception?.type())?.name ?? '';
      return { exceptionId, description, breakMode: event?.catcher ? 'always' : 'unhandled' };
    },
  };

  /** The client has gone, with or without a word. */
  override shutdown(): void {
    void this.lifecycle.stop().then(() => this.emit('disconnected'));
  }

  override dispose(): void {
    this.shutdown();
  }

  private get lineShift(): number {
    return this.client.linesStartAt1 === false ? 1 : 0;
  }

  private async set(group: string, breakpoints: Breakpoint[]) {
    const all = await this.debug.setBreakpoints(group, breakpoints);
    for (const armed of all) this.known.add(armed);
    return { breakpoints: all.map((armed) => this.describe(armed)) };
  }

  private describe({ id, state: { isBound, line, message } }: Armed): Dap.Breakpoint {
    return { id, verified: isBound, line: line && line - this.lineShift, message };
  }

  private async step({ threadId }: { threadId: number }, depth: StepDepth): Promise<void> {
    const thread = this.inspector.heldThread(threadId);
    if (this.debug.debuggee?.holds.areAllHeld) this.sendEvent(new ContinuedEvent(threadId, true));
    await this.debug.step(thread, depth);
    this.inspector.forgetReleased();
  }

  private announceHalt(thread: JavaThread, halts: Halt[]): void {
    const [halt = { reason: 'pause' }] = halts;
    this.halts.set(thread, halt);
    const body: Dap.StoppedEvent['body'] = {
      reason: halt.reason,
      text: halt.description,
      threadId: Number(thread.id),
      allThreadsStopped: this.debug.debuggee?.holds.areAllHeld,
      hitBreakpointIds: halts.flatMap(({ breakpointId }) => breakpointId ?? []),
    };
    this.sendEvent(new Event('stopped', body));
  }

  /** A client offers Pause only once it knows of a thread. */
  private async announceThread(): Promise<void> {
    const [first] = await this.inspector.threads();
    if (first) this.sendEvent(new ThreadEvent('started', first.id));
  }
}
