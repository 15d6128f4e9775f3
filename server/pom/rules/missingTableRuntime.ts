import { t } from '@vscode/l10n';
import { addFlinkModule } from '../fixes/remedies';
import { usesTables } from '../patient';
import { isWithin } from '../releases';
import { errorIf, type Rule } from '../rule';

export const missingTableRuntime: Rule = {
  code: 'missing-table-runtime',
  title: 'flink-table-runtime is missing',
  about: `The planner generates code that calls into \`flink-table-runtime\`. \`flink-table-planner_2.12\` brings that module along, and
\`flink-table-planner-loader\` does not. Without it \`TableEnvironment.create\` throws \`NoClassDefFoundError\`, often for
\`org/apache/flink/shaded/com/jayway/jsonpath/…\`, a library that is shaded into it.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, flink } = patient;
    const planner = classpath.supplier('plannerLoader') ?? classpath.supplier('planner');
    if (!planner || classpath.has('tableRuntime') || isWithin(flink, { before: '1.14' })) return [];
    const message = t(
      "flink-table-runtime is missing: TableEnvironment.create will throw NoClassDefFoundError, for a class such as jsonpath's MappingProvider. {0} needs it.",
      planner.name,
    );
    const fixes = addFlinkModule(patient, 'flink-table-runtime');
    return [{ severity: errorIf(usesTables(patient)), message, at: planner, fixes }];
  },
};
