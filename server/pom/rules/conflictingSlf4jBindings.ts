import { t } from '@vscode/l10n';
import { isDirect } from '../classpath/classpath';
import { banish, fixOf, usesSlf4j2 } from '../fixes/remedies';
import type { Rule } from '../rule';

export const conflictingSlf4jBindings: Rule = {
  code: 'conflicting-slf4j-bindings',
  title: 'There are several SLF4J bindings',
  about: `SLF4J prints "Class path contains multiple SLF4J bindings" and takes the first. The program runs, but your log
configuration may be the one that is ignored. Hadoop and Hive bring \`slf4j-log4j12\` or \`slf4j-reload4j\`; exclude it.`,
  concerns: 'run',
  check(patient) {
    const bindings = patient.classpath.suppliers(usesSlf4j2(patient) ? 'slf4j2Binding' : 'slf4j1Binding');
    // Where the user has chosen none, no configuration of theirs can lose.
    const kept = bindings.find(isDirect);
    // A fat jar that has one inside cannot be told to leave it out.
    const extra = bindings.filter((jar) => jar !== kept && /slf4j|logback/.test(jar.name));
    const [first] = extra;
    if (!kept || !first) return [];
    const names = extra.map(({ name }) => name).join(', ');
    const message = t(
      'There are several SLF4J bindings: {0} beside {1}. SLF4J will warn of it, and may ignore your log configuration.',
      names,
      kept.name,
    );
    const title = extra.length === 1 ? banish(first).title : t('Keep only {0}', kept.name);
    return [
      { severity: 'warning', message, at: first, fixes: [fixOf(title, ...extra.map((jar) => banish(jar).changes))] },
    ];
  },
};
