import { Secrets } from '../common/secrets';
import type { Job } from '../engine/job';
import { runStep } from '../engine/step';
import type { SqlRequest } from '../lab';
import { stepsOf } from '../sql/steps';
import { RemoteJobs } from './jobs';
import { refuseWhatIsLocal } from './refusals';
import type { GatewayRun } from './run';
import { GatewaySession } from './session';

const GOODBYE_PATIENCE_MS = 3000;

/** What one window, or one command line, has on real clusters. Start reading here. */
export class Clusters {
  private readonly secrets = new Secrets();
  private readonly gateways = new Map<string, { jobs: RemoteJobs; sessions: Map<string, GatewaySession> }>();

  constructor(private readonly onChange: () => void) {}

  get jobs(): Job[] {
    return [...this.gateways.values()].flatMap(({ jobs }) => [...jobs.all.values()]);
  }

  /** Stops at the first statement that fails. Streaming writes run on after it resolves. */
  async run(request: SqlRequest, run: GatewayRun): Promise<void> {
    const { above, steps } = stepsOf(request.text, request.span);
    refuseWhatIsLocal(request, run.gateway, above, steps);
    if (!request.span) this.closeSession(request.session);
    const session = this.sessionFor(request.session, run);
    await session.catchUp(
      above.filter((step) => step.expectedError === undefined),
      run,
    );
    for (const step of steps) {
      run.signal.throwIfAborted();
      if (!(await runStep(step, run, (attempt) => session.run(step, { ...run, ...attempt })))) break;
    }
  }

  closeSession(name: string): void {
    for (const { sessions } of this.gateways.values()) {
      void sessions.get(name)?.close();
      sessions.delete(name);
    }
  }

  /** Queries end with their sessions. Writes belong to the cluster, and run on. */
  async dispose(): Promise<void> {
    const signal = AbortSignal.timeout(GOODBYE_PATIENCE_MS);
    const open = [...this.gateways.values()].flatMap(({ jobs, sessions }) => [jobs, ...sessions.values()]);
    this.gateways.clear();
    await Promise.all(open.map((each) => each.close(signal)));
  }

  private sessionFor(name: string, { gateway }: GatewayRun): GatewaySession {
    const key = `${gateway.url} ${gateway.name}`;
    const known = this.gateways.get(key) ?? {
      jobs: new RemoteJobs(gateway, this.secrets, this.onChange),
      sessions: new Map<string, GatewaySession>(),
    };
    const session = known.sessions.get(name) ?? new GatewaySession(known.jobs, this.secrets);
    known.sessions.set(name, session);
    this.gateways.set(key, known);
    return session;
  }
}
