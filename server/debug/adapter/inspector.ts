import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { t } from '@vscode/l10n';
import path from 'node:path';
import { asLakelabError, LakelabError } from '../../common/errors';
import type { Task } from '../../common/task';
import { anchorAt } from '../../tours/anchors';
import type { Anchor } from '../../tours/format';
import type { Debuggee } from '../debugger';
import { Evaluator } from '../expressions/evaluate';
import { parseExpression } from '../expressions/parse';
import { unlessGone } from '../jdwp/requests';
import { simpleName } from '../jdwp/signatures';
import type { Frame, JavaThread } from '../jdwp/threads';
import { isLambdaClass, isPlumbing } from '../plumbing';
import { Presenter, type Shown } from '../values/presenter';

/** For a client that does not ask for pages. */
const ELEMENTS_UNPAGED = 1000;

interface Handle {
  presenter: Presenter;
  shown?: Shown;
  /** An expression that gives it. */
  path?: string;
}

export function notHeld(): LakelabError {
  const message = t('That thread is running. Pause it, or wait for a breakpoint.');
  return new LakelabError('thread-running', message, { blame: 'input' });
}

/** Answers what DAP asks about held threads. The numbers that it hands out hold until their thread goes on. */
export class Inspector {
  private readonly handles = new Map<number, Handle>();
  private readonly frameIds = new WeakMap<Frame, number>();
  private readonly reported = new Set<string>();
  private lastId = 0;

  constructor(private readonly debuggee: () => Debuggee | undefined) {}

  /** Those that have halted come first, as Flink has a hundred. */
  async threads(): Promise<Dap.Thread[]> {
    const { vm, holds } = this.debuggee() ?? {};
    const all = (await vm?.threads().catch(unlessGone)) ?? [];
    all.sort((a, b) => Number(holds?.has(b.id)) - Number(holds?.has(a.id)));
    const names = await Promise.all(all.map((thread) => thread.name().catch(unlessGone)));
    return all.flatMap(({ id }, at) => (names[at] === undefined ? [] : { id: Number(id), name: names[at] }));
  }

  heldThread(threadId: number): JavaThread {
    const thread = this.debuggee()?.holds.get(BigInt(threadId));
    if (!thread) throw notHeld();
    return thread;
  }

  /** After a pause of all. A client names any thread, so one with nothing to see gives way to one that works in a job. */
  async threadToShow(asked: number): Promise<JavaThread> {
    const threads = (await this.threads()).map(({ id }) => this.heldThread(id));
    const stacks = await Promise.all(threads.map((thread) => thread.frames().catch(unlessGone)));
    const within = (wanted: (className: string) => boolean) =>
      threads.filter((_, at) => stacks[at]?.some(({ location }) => wanted(location.method.owner.name)));
    const preferred = [
      ...within((name) => !isPlumbing(name)).filter(({ id }) => id === BigInt(asked)),
      ...within((name) => name.startsWith('org.apache.paimon.')),
      ...within((name) => name.endsWith('.taskmanager.Task')),
    ];
    return preferred[0] ?? this.heldThread(asked);
  }

  async stackTrace({ threadId, startFrame = 0, levels }: Dap.StackTraceArguments, task: Task) {
    const all = await this.heldThread(threadId).frames();
    const frames = all.filter(({ location }) => !isLambdaClass(location.method.owner.name));
    const page = frames.slice(startFrame, levels ? startFrame + levels : undefined);
    return {
      stackFrames: await Promise.all(page.map((frame) => this.describe(frame, task))),
      totalFrames: frames.length,
    };
  }

  scopes(frameId: number): Dap.Scope[] {
    const { presenter } = this.handle(frameId);
    const variablesReference = this.add({ presenter, path: '', shown: { text: '', named: () => presenter.locals() } });
    return [{ name: t('Locals'), presentationHint: 'locals', variablesReference, expensive: false }];
  }

  async variables({ variablesReference, filter, start = 0, count }: Dap.VariablesArguments): Promise<Dap.Variable[]> {
    const { presenter, shown, path: parent } = this.handle(variablesReference);
    const named = filter !== 'indexed' && (await shown?.named?.());
    const indexed = filter !== 'named' && (await shown?.indexed?.page(start, count || ELEMENTS_UNPAGED));
    return [...(named || []), ...(indexed || [])].map((child) => {
      const evaluateName =
        parent === undefined || child.suffix === undefined ? undefined : (parent + child.suffix).replace(/^\./, '');
      return { name: child.name, value: child.text, evaluateName, ...this.expandable(presenter, child, evaluateName) };
    });
  }

  async evaluate({ expression, frameId, context }: Dap.EvaluateArguments): Promise<Dap.EvaluateResponse['body']> {
    const { presenter } = this.handle(frameId ?? 0);
    const result = await new Evaluator(presenter.frame, context !== 'hover').evaluate(parseExpression(expression));
    const shown = await presenter.show(result, expression);
    return { result: shown.text, ...this.expandable(presenter, shown, `(${expression})`) };
  }

  /** How a tour would name this place. It is a request of our own. */
  async anchor(frameId: number): Promise<Anchor> {
    const [{ frame }, debuggee] = [this.handle(frameId).presenter, this.debuggee()];
    const anchor = debuggee && (await anchorAt(frame.location, debuggee.sources.library, debuggee.task));
    if (anchor) return anchor;
    throw new LakelabError('invalid-tour', t('A tour can stop only in a class of a jar. Choose another frame.'), {
      blame: 'input',
    });
  }

  /** Call it when threads have gone on. */
  forgetReleased(): void {
    for (const [id, handle] of this.handles) if (!this.isCurrent(handle)) this.handles.delete(id);
  }

  private async describe(frame: Frame, task: Task): Promise<Dap.StackFrame> {
    const { owner, name } = frame.location.method;
    const id = this.frameIds.get(frame) ?? this.add({ presenter: new Presenter(frame) });
    this.frameIds.set(frame, id);
    const place = await this.debuggee()
      ?.sources.placeOf(frame.location, task)
      .catch((error: unknown) => this.report(error));
    return {
      id,
      name: `${simpleName(owner.name)}.${name}`,
      line: place?.line ?? 0,
      column: place ? 1 : 0,
      source: place && { name: path.basename(place.file), path: place.file, origin: place.label },
      presentationHint: place && !isPlumbing(owner.name) ? 'normal' : 'subtle',
    };
  }

  /** A stack is worth showing without its sources. */
  private report(error: unknown): undefined {
    const { message } = asLakelabError(error);
    if (!this.reported.has(message)) this.debuggee()?.log(message);
    this.reported.add(message);
  }

  private expandable(presenter: Presenter, shown: Shown, path?: string) {
    const variablesReference = (shown.named ?? shown.indexed) ? this.add({ presenter, shown, path }) : 0;
    return { type: shown.type, variablesReference, indexedVariables: shown.indexed?.count };
  }

  private add(handle: Handle): number {
    this.handles.set(++this.lastId, handle);
    return this.lastId;
  }

  private handle(id: number): Handle {
    const handle = this.handles.get(id);
    if (!handle || !this.isCurrent(handle)) throw notHeld();
    return handle;
  }

  private isCurrent({ presenter: { frame } }: Handle): boolean {
    return this.debuggee()?.holds.get(frame.thread.id) === frame.thread;
  }
}
