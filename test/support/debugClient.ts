import { execa } from 'execa';
import { EventEmitter, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import { StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { commandLineHost } from '../../server/cli/dap';
import { Adapter } from '../../server/debug/adapter/adapter';
import { CLI } from './cli';

/** `lakelab dap`, until the test ends. */
export function debugProcess(cwd, args = []) {
  const server = execa(process.execPath, [CLI, 'dap', ...args], { cwd, buffer: false, reject: false });
  onTestFinished(async () => {
    server.stdin.end();
    await server;
  });
  return Object.assign(new DebugClient(server.stdout, server.stdin), { server });
}

/** An adapter in this process, as the editor has one, so that sessions share the lab's engine. */
export function debugIn(lab) {
  const [requests, replies] = [new PassThrough(), new PassThrough()];
  new Adapter(commandLineHost(lab)).start(requests, replies);
  return new DebugClient(replies, requests);
}

/** As much of an editor as tests need. */
class DebugClient {
  events = [];
  /** The latest stop, with its stack. */
  at;
  private readonly arrivals = new EventEmitter();
  private readonly writer;
  private seq = 0;
  private taken = 0;

  constructor(input, output) {
    this.writer = new StreamMessageWriter(output);
    new StreamMessageReader(input).listen((message) => {
      if (message.type === 'event') this.events.push(message);
      this.arrivals.emit(message.type === 'event' ? 'event' : `reply ${message.request_seq}`, message);
    });
  }

  get output() {
    return this.events.flatMap(({ event, body }) => (event === 'output' ? body.output : [])).join('');
  }

  async send(command, args = {}) {
    const seq = ++this.seq;
    const replied = once(this.arrivals, `reply ${seq}`);
    await this.writer.write({ seq, type: 'request', command, arguments: args });
    const [{ success, message, body }] = await replied;
    if (!success) throw new Error(message);
    return body;
  }

  /** `lines` are by file. A breakpoint is a line, a name, or DAP's whole object. */
  async start(configuration, { lines = {}, methods = [], exceptions } = {}) {
    await this.send('initialize', { adapterID: 'lakelab', pathFormat: 'path' });
    await this.send(configuration.port ? 'attach' : 'launch', configuration);
    for (const [file, ofFile] of Object.entries(lines)) await this.breakAtLines(file, ofFile);
    await this.breakAtMethods(methods);
    if (exceptions) await this.send('setExceptionBreakpoints', { filters: [], filterOptions: exceptions });
    await this.send('configurationDone');
    return this;
  }

  async breakAtLines(path, lines) {
    const breakpoints = lines.map((line) => (line.line ? line : { line }));
    return (await this.send('setBreakpoints', { source: { path }, breakpoints })).breakpoints;
  }

  async breakAtMethods(methods) {
    const breakpoints = methods.map((name) => (name.name ? name : { name }));
    return (await this.send('setFunctionBreakpoints', { breakpoints })).breakpoints;
  }

  /** The next event of these kinds that no earlier call has taken or passed. */
  async next(...kinds) {
    for (;;) {
      while (this.taken === this.events.length) await once(this.arrivals, 'event');
      const event = this.events[this.taken++];
      if (kinds.includes(event.event)) return event;
    }
  }

  /** The next stop. Undefined if the program ends first. */
  async stopOrEnd(levels = 1) {
    const { event, body } = await this.next('stopped', 'terminated');
    if (event === 'terminated') return undefined;
    const { stackFrames } = await this.send('stackTrace', { threadId: body.threadId, levels });
    return (this.at = { ...body, frames: stackFrames, frame: stackFrames[0] });
  }

  async stop(levels = 1) {
    return (await this.stopOrEnd(levels)) ?? Promise.reject(new Error(`It ended without a stop:\n${this.output}`));
  }

  resume(command = 'continue') {
    return this.send(command, { threadId: this.at.threadId });
  }

  /** Goes on, to the next stop. */
  async go(command = 'continue') {
    await this.resume(command);
    return this.stop();
  }

  /** Goes on, and gives the exit code. */
  async finish() {
    if (this.at) await this.resume();
    if (await this.stopOrEnd()) throw new Error(`It stopped again, in ${this.at.frame.name}`);
    return this.events.findLast(({ event }) => event === 'exited')?.body.exitCode;
  }

  async children({ variablesReference }, paging = {}) {
    const { variables } = await this.send('variables', { variablesReference, ...paging });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async locals(frame = this.at.frame) {
    return this.children((await this.send('scopes', { frameId: frame.id })).scopes[0]);
  }

  evaluate(expression, context = 'watch') {
    return this.send('evaluate', { expression, context, frameId: this.at.frame.id });
  }

  async valueOf(expression) {
    return (await this.evaluate(expression)).result;
  }
}
