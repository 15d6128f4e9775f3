import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import { isLookOnly, readsAndWrites, setsSession } from '../sql/kinds';
import type { Step } from '../sql/steps';
import { Checkpoints } from './checkpoints';
import type { SqlRun } from './run';
import type { Script } from './script';

/**
 * The part of a script that a resume runs: the streaming writes, each from its last checkpoint, and after the first of
 * them whatever changes no data. To run a DROP or an INSERT … VALUES again would lose or double rows.
 */
export async function resumed(script: Script, run: SqlRun): Promise<Script> {
  const all = [...script.above, ...script.steps];
  const writes = script.steps.filter((step) => !step.isForTrino && readsAndWrites(step));
  const lasts = new Map(
    await Promise.all(writes.map(async (step) => [step, await new Checkpoints(step, all, run).last()] as const)),
  );
  const obstacles = [...lasts].flatMap(([{ line }, last]) =>
    'obstacle' in last ? t('Line {0}: {1}', line, last.obstacle) : [],
  );
  const first = script.steps.findIndex((step) => 'from' in (lasts.get(step) ?? {}));
  if (first < 0) {
    const message = [t('There is no streaming job to resume.'), ...obstacles].join(' ');
    throw new LakelabError('nothing-to-resume', message, { blame: 'input' });
  }

  const steps = script.steps.slice(first).map((step): Step => {
    const last = lasts.get(step);
    const kept = { ...step, topicsToEmpty: undefined };
    if (last && 'from' in last) return { ...kept, resumeFrom: last.from };
    return { ...kept, isOnlySetUp: !isLookOnly(step) && !setsSession(step) };
  });
  const notice = t('Resuming from the last checkpoint. No other statement that changes data runs again.');
  for (const text of [notice, ...obstacles]) await run.emit({ type: 'notice', text });
  return { ...script, above: all.slice(0, script.above.length + first), steps };
}
