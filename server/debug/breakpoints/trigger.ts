import { t } from '@vscode/l10n';
import { asLakelabError } from '../../common/errors';
import { Evaluator } from '../expressions/evaluate';
import { badExpression, type Expression, parseExpression } from '../expressions/parse';
import type { Halt, Handler } from '../jdwp/requests';
import type { Frame } from '../jdwp/threads';
import { Presenter } from '../values/presenter';
import type { Arming } from './breakpoint';

export interface Conditions {
  condition?: string;
  /** `3`, `>= 3`, `> 3`, `< 3`, `<= 3` or `% 3`. Only hits that meet the condition count. */
  hitCondition?: string;
  /** Printed in place of a halt, with each `{expression}` replaced by its value. */
  logMessage?: string;
}

const HIT_TESTS: Record<string, (hits: number, limit: number) => boolean> = {
  '': (hits, limit) => hits === limit,
  '>': (hits, limit) => hits > limit,
  '>=': (hits, limit) => hits >= limit,
  '<': (hits, limit) => hits < limit,
  '<=': (hits, limit) => hits <= limit,
  '%': (hits, limit) => hits % limit === 0,
};

/** Decides what a hit leads to. Throws at once if a condition cannot be read. */
export function trigger(conditions: Conditions, reason: Halt['reason'], { log }: Arming): Handler {
  const condition = conditions.condition?.trim() && parseExpression(conditions.condition);
  const isDue = hitTest(conditions.hitCondition?.trim() || '>0');
  const message = conditions.logMessage && parseMessage(conditions.logMessage);
  let hits = 0;
  return async (_, thread) => {
    const [frame] = condition || message ? await thread.frames() : [];
    try {
      if (frame && condition && !(await new Evaluator(frame).isTrue(condition))) return undefined;
    } catch (error) {
      const description = t('The condition failed: {0}', asLakelabError(error).message);
      log(description);
      return { reason, description };
    }
    if (!isDue(++hits)) return undefined;
    if (!frame || !message) return { reason };
    log(await fillIn(message, frame));
    return undefined;
  };
}

function hitTest(text: string): (hits: number) => boolean {
  const [, operator = '', limit] = /^(?:==?|([<>]=?|%))?\s*(\d+)$/.exec(text) ?? [];
  const test = HIT_TESTS[operator];
  if (!limit || !test) throw badExpression(t('"{0}" is not a hit count. Write it as 3, >= 3, < 3 or % 3.', text));
  return (hits) => test(hits, Number(limit));
}

interface Part {
  text: string;
  expression?: Expression;
}

function parseMessage(message: string): Part[] {
  return message
    .split(/\{([^{}]+)\}/)
    .map((text, at) => ({ text, expression: at % 2 ? parseExpression(text) : undefined }));
}

async function fillIn(parts: Part[], frame: Frame): Promise<string> {
  const [evaluator, presenter] = [new Evaluator(frame), new Presenter(frame)];
  let line = '';
  for (const { text, expression } of parts) {
    try {
      line += expression ? await presenter.plainText(await evaluator.evaluate(expression), text) : text;
    } catch (error) {
      line += `<${asLakelabError(error).message}>`;
    }
  }
  return line;
}
