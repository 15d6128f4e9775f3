import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import { mayUse, onlyWrites } from '../patient';
import { isWithin } from '../releases';
import { errorIf, type Rule } from '../rule';

export const missingConnectorFiles: Rule = {
  code: 'missing-connector-files',
  title: 'flink-connector-files is missing',
  about: `Paimon and Iceberg read through classes that Flink's distribution has in \`lib/\`, and that a Maven project must add.
Writing works without them, and the first \`SELECT\` fails.

The first error names \`SingleThreadMultiplexSourceReaderBase\` or \`HybridSource$SourceFactory\`, in the package
\`connector.base\`. That tempts you to add \`flink-connector-base\`, which only changes the error to
\`BulkFormat$RecordIterator\`. \`flink-connector-files\` contains both.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, usage } = patient;
    if (classpath.has('connectorFiles')) return [];
    const fixes = addFlinkModule(patient, 'flink-connector-files');
    const lake = (['paimon', 'iceberg'] as const).find((trait) => classpath.has(trait));
    const jar = lake && classpath.supplier(lake);
    if (!jar) {
      const message = t(
        "flink-connector-files is missing: a table with 'connector' = 'filesystem' will throw \"Could not find any factory for identifier 'filesystem'\".",
      );
      return usage?.factories.has('filesystem')
        ? [{ severity: 'error', message, at: classpath.supplier('tableApi'), fixes }]
        : [];
    }
    const isPaimon1 = lake === 'paimon' && isWithin(jar.version, { before: '2.0' });
    const absent = classpath.has('connectorBase')
      ? 'BulkFormat$RecordIterator'
      : isPaimon1
        ? 'HybridSource$SourceFactory'
        : 'SingleThreadMultiplexSourceReaderBase';
    const message = t(
      "flink-connector-files is missing: writing will work, but SELECT will throw NoClassDefFoundError: {0}. {1}'s reader is built on that module, and flink-connector-base alone is not enough.",
      absent,
      lake === 'paimon' ? 'Paimon' : 'Iceberg',
    );
    return [{ severity: errorIf(mayUse(patient, lake) && !onlyWrites(patient)), message, at: jar, fixes }];
  },
};
