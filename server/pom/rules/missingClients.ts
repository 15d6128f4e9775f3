import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import { usesTables } from '../patient';
import { isWithin } from '../releases';
import type { Rule } from '../rule';

export const missingClients: Rule = {
  code: 'missing-clients',
  title: 'flink-clients is missing',
  about: `The local executor, which starts a MiniCluster for a job, is in \`flink-clients\`. Since Flink 1.11 no API module brings
it along. Without it the first job throws \`IllegalStateException: No ExecutorFactory found to execute the application\`.

A message about \`table.delegation.ExecutorFactory\` is another fault: [the planner is missing](missing-planner.md).`,
  concerns: 'lack',
  check(patient) {
    const { classpath, flink } = patient;
    if (classpath.has('clients') || isWithin(flink, { before: '1.11' })) return [];
    const needs = (['tableApi', 'streamingApi', 'paimon', 'iceberg', 'fluss'] as const).map((trait) =>
      classpath.supplier(trait),
    );
    const at = needs.find(Boolean);
    if (!at) return [];
    const message = t(
      'flink-clients is missing: {0} will throw "No ExecutorFactory found to execute the application". It holds the executor that runs a job in this JVM.',
      usesTables(patient) ? 'INSERT' : 'execute()',
    );
    return [{ severity: 'error', message, at, fixes: addFlinkModule(patient, 'flink-clients') }];
  },
};
