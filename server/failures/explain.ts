import { t } from '@vscode/l10n';
import { DISK_FAULTS } from '../common/diskFaults';
import { LakelabError } from '../common/errors';
import { hideKeyedSecrets } from '../common/secrets';
import { isRuleCode } from '../pom/pages';
import type { Runtime } from '../toolchain/runtime';
import { type Incident, incidentsIn, type Line } from './log';
import type { Signature } from './signature';
import { CLUSTER } from './signatures/cluster';
import { CSV } from './signatures/csv';
import { FLINK_MODULES } from './signatures/flinkModules';
import { HADOOP } from './signatures/hadoop';
import { JDK_AND_LOGGING } from './signatures/jdkAndLogging';
import { SERVERS } from './signatures/servers';
import { SQL } from './signatures/sql';
import { VERSIONS } from './signatures/versions';

/** A line takes the first that it matches, so those that name one class come before those that name a package. */
export const SIGNATURES: Signature[] = [
  ...DISK_FAULTS,
  ...FLINK_MODULES,
  ...HADOOP,
  ...JDK_AND_LOGGING,
  ...VERSIONS,
  ...CLUSTER,
  ...SQL,
  ...CSV,
  ...SERVERS,
];

export interface Explanation {
  code: string;
  message: string;
  isHarmless: boolean;
}

interface Match {
  signature: Signature;
  groups: string[];
}

/** Likeliest first: the deepest cause of the first failure, since later ones tend to follow from it. Never empty. */
export function explain(log: string): Explanation[] {
  const incidents = incidentsIn(log).map((incident) => ({ ...incident, match: deepestMatch(incident) }));
  const rank = ({ match, isOnlyLogged }: (typeof incidents)[number]) =>
    ({ harmless: 4, hint: 2, cause: 0 })[match?.signature.weight ?? 'cause'] + Number(isOnlyLogged);
  const explanations = new Map<string, Explanation>();
  for (const { match } of incidents.toSorted((a, b) => rank(a) - rank(b))) {
    if (!match || explanations.has(match.signature.code)) continue;
    const { code, weight, explain: say } = match.signature;
    explanations.set(code, {
      code,
      message: hideKeyedSecrets(say(...match.groups)),
      isHarmless: weight === 'harmless',
    });
  }
  const found = [...explanations.values()];
  const unexplained = incidents.find(({ match, isThrown, isOnlyLogged }) => !match && isThrown && !isOnlyLogged);
  const lacksCause = found.every(({ isHarmless }) => isHarmless) && (unexplained !== undefined || found.length === 0);
  return lacksCause ? [unknown(unexplained), ...found] : found;
}

/** A failed run, with the cause in plain words after Java's own. A cause in a pom or a disk gives it its code. */
export function explained(error: LakelabError, { project }: Pick<Runtime, 'project'>): LakelabError {
  const [{ code, message, isHarmless } = unknown()] = explain(error.facts.detail ?? '');
  if (code === 'unknown' || isHarmless) return error;
  const both = `${error.message.replace(/(?<![.…])$/, '.')} ${message}`;
  if (DISK_FAULTS.some((fault) => fault.code === code)) return new LakelabError(code, both, error.facts);
  return new LakelabError(isRuleCode(code) ? code : error.code, both, { ...error.facts, pom: project?.file });
}

function deepestMatch(incident: Incident): Match | undefined {
  const causes = incident.lines.filter(({ text }) => !text.includes('Suppressed:'));
  const matches = causes.map((line) => matchOf(line, incident));
  const isCutOff = causes.filter(({ text }) => text.includes('Caused by:')).length === 0;
  return (
    matches.findLast((match) => match && match.signature.weight !== 'hint') ??
    (isCutOff ? matches.find(Boolean) : undefined)
  );
}

function matchOf(line: Line, incident: Incident): Match | undefined {
  for (const signature of SIGNATURES) {
    const { text, missingClass, frame, when } = signature;
    const found = text?.exec(line.text) ?? (line.missingClass && missingClass?.exec(line.missingClass));
    if (!found || when?.(line, incident) === false) continue;
    if (frame && !incident.lines.some(({ frames }) => frames.some((method) => frame.test(method)))) continue;
    return { signature, groups: found.slice(1) };
  }
  return undefined;
}

function unknown(incident?: Incident): Explanation {
  const deepest = incident?.lines.findLast(({ text }) => text.includes('Caused by:')) ?? incident?.lines[0];
  const message = deepest
    ? t(
        'Lakelab does not know this failure. Its deepest cause is: {0}',
        hideKeyedSecrets(deepest.text.replace(/.*Caused by: /, '').slice(0, 300)),
      )
    : t('Lakelab finds no failure that it knows in this text. Give it the whole trace, with its "Caused by" lines.');
  return { code: 'unknown', message, isHarmless: false };
}
