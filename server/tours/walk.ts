import { t } from '@vscode/l10n';
import { EventEmitter } from 'node:events';
import { asLakelabError, LakelabError } from '../common/errors';
import { aborted } from '../common/task';
import { type Arming, type Breakpoint, forEachClass } from '../debug/breakpoints/breakpoint';
import { trigger } from '../debug/breakpoints/trigger';
import type { Debugger } from '../debug/debugger';
import { Evaluator } from '../debug/expressions/evaluate';
import { parseExpression } from '../debug/expressions/parse';
import { Location } from '../debug/jdwp/classes';
import { only } from '../debug/jdwp/events';
import type { Handler } from '../debug/jdwp/requests';
import type { Frame, JavaThread } from '../debug/jdwp/threads';
import type { SourcePlace } from '../debug/sources';
import { Presenter } from '../debug/values/presenter';
import type { Debugging } from '../engine/run';
import { createScratch, removeScratch } from '../engine/scratch';
import type { SqlRequest } from '../lab';
import { type Instruction, resolveAnchors } from './anchors';
import type { Anchor } from './format';
import type { Stop, Tour } from './tour';

/** A stop, as it was reached. */
export interface Visit {
  stop: Stop;
  /** From 1. */
  number: number;
  thread: JavaThread;
  className: string;
  method: string;
  place?: SourcePlace;
  /** By their expressions. */
  values: Record<string, string>;
}

/** Runs the script, and gives its exit code. */
export type RunScript = (request: Pick<SqlRequest, 'text' | 'warehouse' | 'debugging'>) => Promise<number>;

/** One way through a tour. Whoever listens lets each visit's thread go on. */
export class Walk extends EventEmitter<{ visit: [visit: Visit]; skipped: [stop: Stop, why: string] }> {
  /** Those that are still to be visited or passed in this run of the script, in order. */
  private ahead: Stop[] = [];
  private readonly visited = new Set<Stop>();
  private readonly skipped = new Set<Stop>();
  private hasBegun = false;
  private left = Promise.resolve();

  constructor(
    readonly tour: Tour,
    readonly debug: Debugger,
  ) {
    super();
  }

  /** A stop that exists and is not reached would hide all later ones, so the script then runs again without it. */
  async run(debugging: Debugging | undefined, runScript: RunScript): Promise<number> {
    const reaches = (line: number) => void (this.hasBegun = line >= this.tour.firstLine);
    const [armed] = await this.debug.setBreakpoints('tour', [this.breakpoint()]);
    for (;;) {
      const warehouse = createScratch();
      const request = { text: this.tour.script, warehouse, debugging: debugging && { ...debugging, reaches } };
      const exitCode = await runScript(request).finally(() => removeScratch(warehouse));
      if (armed?.state.message) throw new LakelabError('invalid-tour', armed.state.message, { blame: 'input' });
      const missed = this.ahead.shift();
      if (exitCode !== 0 || !missed) return exitCode;
      this.skip(missed, t('The script has ended without reaching it.'));
      if (this.ahead.every((stop) => this.visited.has(stop))) return 0;
    }
  }

  private breakpoint(): Breakpoint {
    const arm = async (arming: Arming) => {
      const stops = this.tour.stops.filter((stop) => !this.skipped.has(stop));
      const found = await resolveAnchors(
        stops.flatMap(({ anchors }) => anchors),
        arming.sources.library,
        arming.task,
      );
      const settings = stops.flatMap((stop) => {
        const anchor = stop.anchors.find((each) => found.get(each)?.length);
        if (!anchor) this.skip(stop, t('This version has no {0}.', describeAnchor(stop.anchors[0])));
        return anchor ? { stop, anchor } : [];
      });
      [this.ahead, this.hasBegun] = [settings.map(({ stop }) => stop), false];
      await Promise.all(
        settings.flatMap(({ stop, anchor }) => {
          const handle = this.handler(stop, anchor, arming);
          return (found.get(anchor) ?? []).map((instruction) => breakAt(instruction, handle, arming));
        }),
      );
    };
    return { key: this.tour.name, arm };
  }

  private handler(stop: Stop, { when, show = [] }: Anchor, arming: Arming): Handler {
    const holds = trigger({ condition: when }, 'breakpoint', arming);
    const isNext = () => this.hasBegun && this.ahead[0] === stop;
    return async (event, thread) => {
      if (!isNext() || !(await holds(event, thread)) || !isNext()) return undefined;
      this.ahead.shift();
      if (this.visited.has(stop)) return undefined;
      this.visited.add(stop);
      // Another thread can come to the next stop while the last one is still being read.
      const earlier = this.left;
      this.left = earlier.then(() => Promise.race([this.debug.untilResumed(thread), aborted(arming.task.signal)]));
      await earlier;
      const [frame] = await thread.frames();
      if (!frame) return undefined;
      const { owner, name: method } = frame.location.method;
      const place = await arming.sources.placeOf(frame.location, arming.task).catch(() => undefined);
      const number = this.tour.stops.indexOf(stop) + 1;
      const visit = { stop, number, thread, className: owner.name, method, place, values: await valuesIn(frame, show) };
      return { reason: 'breakpoint', description: stop.title, onHeld: () => this.emit('visit', visit) };
    };
  }

  private skip(stop: Stop, why: string): void {
    this.skipped.add(stop);
    if (!this.visited.has(stop)) this.emit('skipped', stop, why);
  }
}

function breakAt({ className, method, signature, index }: Instruction, handle: Handler, arming: Arming): Promise<void> {
  return forEachClass(arming, { pattern: className, include: (name) => name === className }, async (type) => {
    const found = (await type.ownMethods()).find((each) => each.name === method && each.signature === signature);
    if (found) await arming.request('breakpoint', [only.at(new Location(found, index))], handle);
  });
}

async function valuesIn(frame: Frame, expressions: string[]): Promise<Record<string, string>> {
  const [evaluator, presenter] = [new Evaluator(frame), new Presenter(frame)];
  const values = new Map<string, string>();
  for (const expression of expressions) {
    try {
      values.set(
        expression,
        (await presenter.show(await evaluator.evaluate(parseExpression(expression)), expression)).text,
      );
    } catch (error) {
      values.set(expression, `<${asLakelabError(error).message}>`);
    }
  }
  return Object.fromEntries(values);
}

function describeAnchor(anchor?: Anchor): string {
  return [anchor?.method, anchor?.variable, anchor?.call && `${anchor.call}()`].filter(Boolean).join(' › ');
}
