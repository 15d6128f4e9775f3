import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import { mayUse, onlyWrites, type Patient } from '../patient';
import { isWithin } from '../releases';
import { errorIf, type Rule } from '../rule';

export const missingConnectorFiles: Rule = {
  code: 'missing-connector-files',
  title: 'flink-connector-files is missing',
  about: `Paimon, and Iceberg from 1.7, read through classes that Flink's distribution has in \`lib/\`, and that a Maven project
must add. Writing works without them, and the first \`SELECT\` fails.

The first error names \`SingleThreadMultiplexSourceReaderBase\` or \`HybridSource$SourceFactory\`, in the package
\`connector.base\`. That tempts you to add \`flink-connector-base\`, which only changes the error to
\`BulkFormat$RecordIterator\`. \`flink-connector-files\` contains both. With Iceberg the two errors name
\`RecordEmitter\` and \`Pool\`.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, usage } = patient;
    if (classpath.has('connectorFiles')) return [];
    const fixes = addFlinkModule(patient, 'flink-connector-files');
    const lake = lakeOnConnectorFiles(patient);
    const jar = lake && classpath.supplier(lake);
    if (!jar) {
      const message = t(
        "flink-connector-files is missing: a table with 'connector' = 'filesystem' will throw \"Could not find any factory for identifier 'filesystem'\".",
      );
      return usage?.factories.has('filesystem')
        ? [{ severity: 'error', message, at: classpath.supplier('tableApi'), fixes }]
        : [];
    }
    const absent = firstAbsentClass(lake, jar.version, classpath.has('connectorBase'));
    const message = t(
      "flink-connector-files is missing: writing will work, but SELECT will throw NoClassDefFoundError: {0}. {1}'s reader is built on that module, and flink-connector-base alone is not enough.",
      absent,
      lake === 'paimon' ? 'Paimon' : 'Iceberg',
    );
    return [{ severity: errorIf(mayUse(patient, lake) && !onlyWrites(patient)), message, at: jar, fixes }];
  },
};

/** Before 1.7, Iceberg reads through an input format of its own. */
export function lakeOnConnectorFiles({ classpath }: Patient): 'paimon' | 'iceberg' | undefined {
  if (classpath.has('paimon')) return 'paimon';
  const iceberg = classpath.supplier('iceberg');
  return iceberg && !isWithin(iceberg.version, { before: '1.7' }) ? 'iceberg' : undefined;
}

function firstAbsentClass(lake: 'paimon' | 'iceberg', version: string, hasBase: boolean): string {
  if (lake === 'iceberg') return hasBase ? 'file/src/util/Pool' : 'RecordEmitter';
  if (hasBase) return 'BulkFormat$RecordIterator';
  return isWithin(version, { before: '2.0' }) ? 'HybridSource$SourceFactory' : 'SingleThreadMultiplexSourceReaderBase';
}
