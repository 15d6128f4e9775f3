import { t } from '@vscode/l10n';
import { add, flinkArtifacts } from '../fixes/remedies';
import { mayUse } from '../patient';
import { isWithin } from '../releases';
import { errorIf, type Rule } from '../rule';

export const missingDropwizardMetrics: Rule = {
  code: 'missing-dropwizard-metrics',
  title: 'Iceberg lacks flink-metrics-dropwizard',
  about: `Iceberg's writer reports file sizes through \`flink-metrics-dropwizard\`. The runtime jar contains it up to Iceberg 1.10,
and the plain \`iceberg-flink\` jar never does. Without it a write throws \`NoClassDefFoundError\` for
\`DropwizardHistogramWrapper\` or \`com/codahale/metrics/Reservoir\`. From Iceberg 1.11 it only logs a warning.`,
  concerns: 'lack',
  check(patient) {
    const iceberg = patient.classpath.supplier('iceberg');
    if (!iceberg || patient.classpath.has('dropwizard') || !isWithin(iceberg.version, { from: '1.1' })) return [];
    const fixes = add(patient, flinkArtifacts(patient, 'flink-metrics-dropwizard'));
    if (isWithin(iceberg.version, { from: '1.11' })) {
      const message = t(
        'Without flink-metrics-dropwizard, Iceberg logs "Cannot load Dropwizard metrics" and reports no file sizes.',
      );
      return [{ severity: 'information', message, at: iceberg, fixes, isAdvice: true }];
    }
    const message = t(
      "flink-metrics-dropwizard is missing: INSERT will throw NoClassDefFoundError for a Dropwizard metrics class. Iceberg's writer uses it.",
    );
    const writes = patient.usage?.signs.has('writes') ?? true;
    return [{ severity: errorIf(writes && mayUse(patient, 'iceberg')), message, at: iceberg, fixes }];
  },
};
