import { t } from '@vscode/l10n';
import { isDirect } from '../classpath/classpath';
import { fixOf, log4j2Set, replace, usesSlf4j2 } from '../fixes/remedies';
import { RELEASES } from '../releases';
import type { Rule } from '../rule';

export const missingSlf4jBinding: Rule = {
  code: 'missing-slf4j-binding',
  title: 'Nothing will be logged',
  about: `Flink and Paimon log through SLF4J, which needs a binding to write anything. Without one it prints "Failed to load class
org.slf4j.impl.StaticLoggerBinder" or "No SLF4J providers were found", and the program runs on in silence, even about a
job that keeps restarting.

A binding suits one generation: SLF4J 1.7, which Flink brings, takes \`log4j-slf4j-impl\`, and SLF4J 2 takes
\`log4j-slf4j2-impl\`. Lakelab's own Run lends a binding to a project that has none.`,
  concerns: 'lack',
  check(patient) {
    const { classpath } = patient;
    const api = classpath.named('slf4j-api');
    const [fitting, other] = usesSlf4j2(patient)
      ? (['slf4j2Binding', 'slf4j1Binding'] as const)
      : (['slf4j1Binding', 'slf4j2Binding'] as const);
    if (!api || classpath.has(fitting) || classpath.unknowns.length > 0) return [];
    const misfit = classpath.suppliers(other).find(isDirect);
    if (!misfit) {
      const message = t('There is no SLF4J binding, so Flink and Paimon will log nothing.');
      const fixes = [fixOf(t('Add log4j 2 and a log4j2.properties'), log4j2Set(patient))];
      return [{ severity: 'information', message, at: classpath.supplier('clients') ?? api, fixes, isAdvice: true }];
    }
    const message = t(
      '{0} {1} is for another generation of SLF4J than slf4j-api {2}, so nothing will be logged.',
      misfit.name,
      misfit.version,
      api.version,
    );
    const version = other === 'slf4j1Binding' ? RELEASES.slf4j1 : RELEASES.slf4j2;
    const fixes = replace(api, [
      { group: api.group, name: api.name, version: misfit.group === api.group ? misfit.version : version },
    ]);
    return [{ severity: 'warning', message, at: misfit, fixes }];
  },
};
