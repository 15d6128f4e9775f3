import { t } from '@vscode/l10n';
import { fixOf } from '../fixes/remedies';
import { declaredIn, keyOf } from '../model/module';
import { pluginsNamed } from '../model/plugins';
import type { Rule } from '../rule';

export const plannerInJobJar: Rule = {
  code: 'planner-in-job-jar',
  title: 'The planner is packaged into the job jar',
  about: `A cluster has a planner in \`lib/\`. A second one in the job's jar loads Janino twice, and the job throws "Unable to
instantiate java compiler" over a \`ClassCastException\`. With the \`provided\` scope it stays out of the jar, and Lakelab
still runs with it.`,
  concerns: 'run',
  check({ module, classpath }) {
    const jar = classpath.supplier('planner') ?? classpath.supplier('plannerLoader');
    const planner = jar && declaredIn(module, keyOf(jar));
    // A project with nothing provided is making a jar that runs alone.
    const isForCluster = module.dependencies.some(
      ({ name, scope }) => scope === 'provided' && name.startsWith('flink-'),
    );
    if (
      !planner ||
      planner.scope === 'provided' ||
      !isForCluster ||
      pluginsNamed(module, 'maven-shade-plugin').length === 0
    )
      return [];
    const message = t(
      '{0} goes into the shaded jar. On a cluster, which has a planner, that can throw "Unable to instantiate java compiler".',
      planner.name,
    );
    const fixes = [fixOf(t('Make it provided'), { type: 'setScope', key: keyOf(planner), scope: 'provided' })];
    return [{ severity: 'information', message, at: planner, fixes, isAdvice: true }];
  },
};
