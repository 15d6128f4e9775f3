import { t } from '@vscode/l10n';
import type { Span } from '../common/text';
import { SERVICE_NAMES, type ServiceName } from '../services/description';
import type { JarChanges } from '../toolchain/jarChanges';
import { badDirective, type Directive, directivesOf, miswritten } from './directives';
import { splitStatements, type Statement } from './split';

const USUAL_WAIT_SECONDS = 120;

/** A statement, with what the directives above it ask for. */
export interface Step extends Statement {
  /** It must fail, with this code or with this in its message. */
  expectedError?: string;
  /** It is a query, to be repeated until it gives TRUE. */
  waitSeconds?: number;
  /** It is a query, to be stopped after this many rows. */
  take?: number;
  jars?: JarChanges;
  /** It and all that follow it need these. */
  services?: ServiceName[];
  hasTiering?: boolean;
  topicsToEmpty?: string[];
  isForTrino?: boolean;
  /** It stands in for the Trino statements just above it, where Trino cannot run. */
  isFallback?: boolean;
  /** It is a query, whose first value becomes this variable. */
  keepAs?: string;
  /** These two are for a resume, and no directive sets them. */
  resumeFrom?: string;
  isOnlySetUp?: boolean;
}

type Reading = [shape: RegExp, example: string, apply: (step: Step, argument: string) => void];

const jarsOf = (step: Step) => (step.jars ??= { without: [], with: [] });

const READINGS: Partial<Record<string, Reading>> = {
  expect: [/^error\b\s*(.*)$/i, 'expect error already exists', (step, text) => (step.expectedError = text)],
  wait: [
    /^(\d{1,5})?\s*s?$/i,
    'wait 60 s',
    (step, seconds) => (step.waitSeconds = Number(seconds || USUAL_WAIT_SECONDS)),
  ],
  take: [/^([1-9]\d{0,8})$/, 'take 5', (step, count) => (step.take = Number(count))],
  without: [
    /^([\w.\s,-]+)$/,
    'without flink-connector-files',
    (step, names) => jarsOf(step).without.push(...names.split(/[\s,]+/)),
  ],
  with: [
    /^([\w.-]+:[\w.-]+:[\w.{}-]+)$/,
    'with org.apache.flink:flink-connector-base:{flink}',
    (step, jar) => jarsOf(step).with.push(jar),
  ],
  service: [
    new RegExp(`^((?:(?:${SERVICE_NAMES.join('|')}|tiering)\\b[\\s,，]*)+)$`, 'i'),
    `service ${SERVICE_NAMES.join(' ')} tiering`,
    (step, names) => {
      const wanted = names.toLowerCase().replace('tiering', 'fluss tiering');
      step.services = [...(step.services ?? []), ...SERVICE_NAMES.filter((name) => wanted.includes(name))];
      step.hasTiering ||= wanted.includes('tiering');
    },
  ],
  empty: [/^topic\s+([\w.-]{1,249})$/i, 'empty topic clicks', (step, name) => (step.topicsToEmpty ??= []).push(name)],
  on: [/^trino$/i, 'on trino', (step) => (step.isForTrino = true)],
  otherwise: [/^$/, 'otherwise', (step) => (step.isFallback = true)],
  keep: [
    new RegExp(`^(?!(?:warehouse|${SERVICE_NAMES.join('|')})$)(\\w+)$`),
    'keep first_snapshot',
    (step, name) => (step.keepAs = name),
  ],
};

/** The steps of a script or of a span of it, and those above the span. */
export function stepsOf(script: string, span?: Span): { above: Step[]; steps: Step[] } {
  const steps: Step[] = splitStatements(script, span);
  const start = steps[0]?.start ?? 0;
  const above: Step[] = span ? splitStatements(script).filter(({ end }) => end <= start) : [];
  const all = [...above, ...steps];
  let at = 0;
  for (const directive of directivesOf(script)) {
    while ((all[at]?.end ?? Infinity) <= directive.offset) at++;
    const [before, step] = [all[at - 1], all[at]];
    // Its writer means the statement beside it, and it would act on the next.
    if (before && READINGS[directive.verb] && /^[^\r\n]*$/.test(script.slice(before.end, directive.offset)))
      throw badDirective(directive, t('Put this comment on a line of its own, above the statement that it is for.'));
    if (step) applyTo(step, directive);
  }
  return { above, steps };
}

function applyTo(step: Step, directive: Directive): void {
  const reading = READINGS[directive.verb];
  if (!reading) return;
  const [shape, example, apply] = reading;
  const [found, argument = ''] = shape.exec(directive.argument) ?? [];
  if (found === undefined) throw miswritten(directive, example);
  apply(step, argument);
}
