import { t } from '@vscode/l10n';
import { addFlinkModule, fixOf } from '../fixes/remedies';
import { isOnClasspath } from '../model/module';
import { usesTables } from '../patient';
import { isWithin, withoutScala } from '../releases';
import type { Rule } from '../rule';

export const missingPlanner: Rule = {
  code: 'missing-planner',
  title: 'The table planner is missing',
  about: `The Table API is only interfaces, and a planner turns SQL into a job. Without one, \`TableEnvironment.create\` throws
"Could not find any factories that implement 'org.apache.flink.table.delegation.ExecutorFactory'", or in older versions
"Could not instantiate the executor. Make sure a planner module is on the classpath".

\`flink-table-planner_2.12\` is enough, and lets a debugger see its classes. The distribution has
\`flink-table-planner-loader\` with \`flink-table-runtime\` in its place. Up to Flink 1.13 it is \`flink-table-planner-blink\`.`,
  concerns: 'lack',
  check(patient) {
    const { classpath, flink, module } = patient;
    if (!usesTables(patient) || classpath.has('planner') || classpath.has('plannerLoader')) return [];
    const forTests = module.dependencies.find(
      (each) => !isOnClasspath(each) && each.name.startsWith('flink-table-planner'),
    );
    const usual = isWithin(flink, { before: '1.14' }) ? 'flink-table-planner-blink' : 'flink-table-planner';
    const planner = forTests ? withoutScala(forTests.name) : usual;
    const runtime = planner.endsWith('-loader') ? addFlinkModule(patient, 'flink-table-runtime') : [];
    const fixes = addFlinkModule(patient, planner).map(({ title, changes }) =>
      fixOf(title, changes, ...runtime.map((fix) => fix.changes)),
    );
    const message = t(
      'The table planner is missing: TableEnvironment.create will throw "Could not find any factories that implement \'org.apache.flink.table.delegation.ExecutorFactory\'". The Table API has only interfaces, and needs a planner to run SQL.',
    );
    const at = (['tableApi', 'paimon', 'iceberg', 'fluss'] as const)
      .map((trait) => classpath.supplier(trait))
      .find(Boolean);
    return [{ severity: 'error', message, at, fixes }];
  },
};
