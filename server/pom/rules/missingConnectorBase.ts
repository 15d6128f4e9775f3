import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import { mayUse } from '../patient';
import { isWithin } from '../releases';
import { errorIf, type Rule } from '../rule';
import { lakeOnConnectorFiles } from './missingConnectorFiles';

export const missingConnectorBase: Rule = {
  code: 'missing-connector-base',
  title: 'flink-connector-base is missing',
  about: `The Kafka and Fluss connectors are built on \`flink-connector-base\`, and expect Flink's distribution to supply it.
Without it a read or a write throws \`NoClassDefFoundError\` for a class in \`org/apache/flink/connector/base\`.

A project with Paimon or Iceberg needs [flink-connector-files](missing-connector-files.md), which contains it.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, flink } = patient;
    const connector = (['kafka', 'fluss'] as const).find((trait) => classpath.has(trait));
    const isCovered = classpath.has('connectorBase') || lakeOnConnectorFiles(patient) !== undefined;
    const jar = connector && classpath.supplier(connector);
    if (!jar || isCovered || !isWithin(flink, { from: '1.12' })) return [];
    const message = t(
      'flink-connector-base is missing: a read or a write will throw NoClassDefFoundError for a class in org/apache/flink/connector/base. {0} expects a cluster to supply it.',
      jar.name,
    );
    const fixes = addFlinkModule(patient, 'flink-connector-base');
    return [{ severity: errorIf(mayUse(patient, connector)), message, at: jar, fixes }];
  },
};
