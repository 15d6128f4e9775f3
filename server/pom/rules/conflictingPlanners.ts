import { t } from '@vscode/l10n';
import { isDirect } from '../classpath/classpath';
import { addFlinkModule, banish, fixOf } from '../fixes/remedies';
import { usesTables } from '../patient';
import { errorIf, type Rule } from '../rule';

export const conflictingPlanners: Rule = {
  code: 'conflicting-planners',
  title: 'There are two planners',
  about: `\`flink-table-planner_2.12\` and \`flink-table-planner-loader\` are the same planner, packaged in two ways. With both,
\`TableEnvironment.create\` throws "Multiple factories for identifier 'default'". Keep one. The loader needs
[flink-table-runtime](missing-table-runtime.md) beside it.`,
  concerns: 'run',
  check(patient) {
    const [planner, loader] = [patient.classpath.supplier('planner'), patient.classpath.supplier('plannerLoader')];
    if (!planner || !loader) return [];
    const message = t(
      'There are two planners: TableEnvironment.create will throw "Multiple factories for identifier \'default\'". Keep either {0} or {1}.',
      planner.name,
      loader.name,
    );
    const runtime = addFlinkModule(patient, 'flink-table-runtime').flatMap(({ changes }) => changes);
    const keepLoader = fixOf(banish(planner).title, banish(planner).changes, runtime);
    const isPlannerChosen = isDirect(planner) || !isDirect(loader);
    const fixes = isPlannerChosen ? [banish(loader), keepLoader] : [keepLoader, banish(loader)];
    return [{ severity: errorIf(usesTables(patient)), message, at: isPlannerChosen ? loader : planner, fixes }];
  },
};
