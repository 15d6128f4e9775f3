import { t } from '@vscode/l10n';
import type { LakelabError } from '../common/errors';
import { LineIndex, type Span } from '../common/text';
import type { Fix } from './fixes/change';
import { keyOf } from './model/module';
import { isApplication, type Patient } from './patient';
import type { Complaint, Rule, Severity } from './rule';
import { RULES } from './rules';
import { INVALID_POM } from './rules/invalidPom';
import { childOf } from './xml';

const SILENCER = /<!--\s*lakelab\s*[:：]\s*ignore\b([^]*?)-->/gi;

export interface Finding extends Span {
  code: string;
  severity: Severity;
  message: string;
  fixes: Fix[];
  /** "Fix all" leaves it. */
  isAdvice: boolean;
  /** Maven has not confirmed it, and could disprove it. */
  isGuess: boolean;
}

/** In the order of the rules, which is the order in which to mend them. */
export function findingsOf(patient: Patient): Finding[] {
  const isSilenced = silencerOf(patient.module.lineage.map(({ text }) => text));
  const rules = RULES.filter((rule) => !isSilenced(rule.code) && (rule.concerns === 'build' || isApplication(patient)));
  const findings = rules.flatMap((rule) => rule.check(patient).map((complaint) => findingOf(patient, rule, complaint)));
  // Advice can wait until the program runs.
  const hasErrors = findings.some(({ severity }) => severity === 'error');
  return findings.filter(({ isAdvice, severity }) => !(hasErrors && isAdvice && severity === 'information'));
}

/** A pom that cannot be read has this one finding, to the end of the line at fault. */
export function findingOfError({ message, facts: { place } }: LakelabError, text: string): Finding {
  const start = Math.min(new LineIndex(text).lineStart(place?.line ?? 1) + (place?.column ?? 1) - 1, text.length);
  const end = start + (/^[^\r\n]*/.exec(text.slice(start, start + 500))?.[0].length ?? 0);
  return { code: INVALID_POM.code, message, severity: 'error', start, end, fixes: [], isAdvice: false, isGuess: false };
}

function findingOf(patient: Patient, { code, concerns }: Rule, complaint: Complaint): Finding {
  const { severity, message, fixes, isAdvice = false } = complaint;
  const [unknown] = concerns === 'lack' ? patient.classpath.unknowns : [];
  const finding = {
    code,
    severity,
    message,
    fixes,
    isAdvice,
    isGuess: unknown !== undefined,
    ...spanOf(patient, complaint),
  };
  if (unknown === undefined) return finding;
  const doubt = t('Maven has not confirmed this, and {0} may bring what is missing.', unknown);
  return { ...finding, severity: severity === 'error' ? 'warning' : severity, message: `${message} ${doubt}` };
}

/** What is at fault in another pom shows on this one's `<parent>`. */
function spanOf({ module }: Patient, { at }: Complaint): Span {
  const { project } = module.pom;
  const located = at && ('via' in at ? module.dependencies.find((declared) => keyOf(declared) === at.via) : at);
  const element = located?.pom === module.pom ? located.element : ((at && childOf(project, 'parent')) ?? project);
  const { start, end } = childOf(element, 'artifactId') ?? element;
  return { start, end };
}

/** `<!-- lakelab: ignore code other-code -->`, in the pom or a parent. With no code, it silences all. */
function silencerOf(texts: string[]): (code: string) => boolean {
  const lists = texts.flatMap((text) =>
    Array.from(text.matchAll(SILENCER), ([, codes = '']): string[] => codes.toLowerCase().match(/[a-z][\w-]*/g) ?? []),
  );
  return (code) => lists.some((codes) => codes.length === 0 || codes.includes(code));
}
