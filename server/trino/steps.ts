import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import type { SqlRun } from '../engine/run';
import type { Script } from '../engine/script';
import type { Attempt } from '../engine/step';
import { UNAVAILABLE } from '../services/install';
import type { Step } from '../sql/steps';
import type { TrinoSession } from './session';

/** Chooses, in one run, between the statements for Trino and their Flink forms. */
export class TrinoSteps {
  private hasJustRun = false;
  private isUnavailable = false;

  constructor(
    private readonly script: Script,
    private readonly surroundings: SqlRun,
  ) {}

  /** Hears of every step, in order. */
  async skips(step: Step): Promise<boolean> {
    if (step.isFallback) return this.hasJustRun;
    const { steps } = this.script;
    const hasFallback =
      step.isForTrino && steps.slice(steps.indexOf(step)).find((each) => !each.isForTrino)?.isFallback;
    this.hasJustRun = Boolean(hasFallback && (await this.canStart()));
    return Boolean(hasFallback) && !this.hasJustRun;
  }

  async run(step: Step, session: TrinoSession, { signal, emit }: Attempt): Promise<boolean> {
    const { address, lost } = await this.script.needs.start('trino', this.surroundings);
    return session.run(step, address, { ...this.surroundings, emit, signal: AbortSignal.any([signal, lost]) });
  }

  private async canStart(): Promise<boolean> {
    if (this.isUnavailable) return false;
    try {
      await this.script.needs.start('trino', this.surroundings);
    } catch (error) {
      if (!(error instanceof LakelabError) || error.code !== UNAVAILABLE) throw error;
      this.isUnavailable = true;
      const text = t('{0} Until then, Flink runs its own forms of the queries.', error.message);
      await this.surroundings.emit({ type: 'notice', text });
    }
    return !this.isUnavailable;
  }
}
