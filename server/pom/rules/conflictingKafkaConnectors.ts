import { t } from '@vscode/l10n';
import { banish } from '../fixes/remedies';
import type { Rule } from '../rule';

export const conflictingKafkaConnectors: Rule = {
  code: 'conflicting-kafka-connectors',
  title: 'There are two Kafka connectors',
  about: `\`flink-sql-connector-kafka\` is \`flink-connector-kafka\` with Kafka's client inside it, under another package name. Both
have the same connector classes, so code that was compiled against one can meet the other, and throw
\`ClassCastException\` or \`NoSuchMethodError\` for a class in \`org.apache.flink.kafka.shaded\`. In a Maven project, keep the
plain one.`,
  concerns: 'run',
  check({ classpath }) {
    const [plain, shaded] = [
      classpath.named(/^flink-connector-kafka(_|$)/),
      classpath.named(/^flink-sql-connector-kafka/),
    ];
    if (!plain || !shaded || plain.via === shaded.via) return [];
    const message = t(
      "{0} and {1} have the same classes, but one renames Kafka's packages. A job can throw ClassCastException or NoSuchMethodError for a Kafka class.",
      shaded.name,
      plain.name,
    );
    return [{ severity: 'warning', message, at: shaded, fixes: [banish(shaded), banish(plain)] }];
  },
};
