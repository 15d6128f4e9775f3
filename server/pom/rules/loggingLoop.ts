import { t } from '@vscode/l10n';
import { banish, usesSlf4j2 } from '../fixes/remedies';
import { errorIf, type Rule } from '../rule';

/** Each binding, with the bridge that would send its output back to SLF4J. */
const LOOPS: [binding: RegExp, bridge: string][] = [
  [/^log4j-slf4j2?-impl$/, 'log4j-to-slf4j'],
  [/^slf4j-(log4j12|reload4j)$/, 'log4j-over-slf4j'],
];

export const loggingLoop: Rule = {
  code: 'logging-loop',
  title: 'Two logging bridges form a loop',
  about: `\`log4j-slf4j-impl\` sends SLF4J to log4j 2, and \`log4j-to-slf4j\`, which Spring Boot brings, sends it back. The first logger
throws "log4j-slf4j-impl cannot be present with log4j-to-slf4j". \`slf4j-log4j12\` with \`log4j-over-slf4j\` is the same loop
for log4j 1. Keep one direction.`,
  concerns: 'run',
  check(patient) {
    const { classpath } = patient;
    const bindings = classpath.suppliers(usesSlf4j2(patient) ? 'slf4j2Binding' : 'slf4j1Binding');
    return LOOPS.flatMap(([bindingName, bridgeName]) => {
      const [binding, bridge] = [bindings.find(({ name }) => bindingName.test(name)), classpath.named(bridgeName)];
      if (!binding || !bridge) return [];
      const message = t(
        '{0} and {1} pass log lines to each other for ever, so the first logger will throw. Keep one of them.',
        binding.name,
        bridge.name,
      );
      const fixes = bindings.length > 1 ? [banish(binding), banish(bridge)] : [banish(bridge), banish(binding)];
      // SLF4J takes the first binding, and never starts the others.
      return [{ severity: errorIf(binding === bindings[0]), message, at: binding, fixes }];
    });
  },
};
