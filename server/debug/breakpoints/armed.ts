import { asLakelabError } from '../../common/errors';
import { type Cancel, unlessGone } from '../jdwp/requests';
import type { Arming, Breakpoint, BreakpointState } from './breakpoint';

export type Surroundings = Pick<Arming, 'vm' | 'sources' | 'task' | 'log'>;

/** A breakpoint of a debugger, with what it has asked of the present JVM. */
export class Armed {
  state: BreakpointState = { isBound: false };
  private current?: { cancels: Promise<Cancel>[] };

  constructor(
    readonly id: number,
    readonly breakpoint: Breakpoint,
    private readonly onChange: (armed: Armed) => void,
  ) {}

  /** Never rejects: its state says what went wrong. */
  async arm(surroundings: Surroundings): Promise<void> {
    const mine: Armed['current'] = (this.current = { cancels: [] });
    const report = (state: BreakpointState) => {
      if (this.current !== mine || JSON.stringify(state) === JSON.stringify(this.state)) return;
      this.state = state;
      this.onChange(this);
    };
    const request: Arming['request'] = async (kind, filters, handle) => {
      if (this.current !== mine) return;
      const added = surroundings.vm.requests.add(kind, filters, async (event, thread) => {
        const halt = await handle(event, thread);
        return halt && { ...halt, breakpointId: this.id };
      });
      mine.cancels.push(added);
      await added;
    };
    await this.breakpoint
      .arm({ ...surroundings, request, report })
      .catch(unlessGone)
      .catch((error: unknown) => report({ isBound: false, message: asLakelabError(error).message }));
  }

  async disarm(): Promise<void> {
    const cancels = this.current?.cancels ?? [];
    this.current = undefined;
    await Promise.allSettled(cancels.map(async (added) => (await added)()));
  }
}
