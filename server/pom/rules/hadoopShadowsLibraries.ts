import { t } from '@vscode/l10n';
import { fixOf, HADOOP_UBER } from '../fixes/remedies';
import { isOnClasspath, keyOf } from '../model/module';
import type { Rule } from '../rule';

export const hadoopShadowsLibraries: Rule = {
  code: 'hadoop-shadows-libraries',
  title: "Hadoop's uber jar comes too early",
  about: `\`flink-shaded-hadoop-2-uber\` has old copies of commons-cli, commons-math3 and other libraries in it, under their own
names. The first copy on the classpath wins, so if the uber jar comes before Flink's modules, Flink can throw
\`NoSuchMethodError\` for \`Percentile.withNaNStrategy\` or \`Option.builder\`. An exclusion cannot reach inside a jar: declare
it last.`,
  concerns: 'run',
  check({ module }) {
    const declared = module.dependencies.filter(isOnClasspath);
    const uber = declared.find(({ name }) => name === HADOOP_UBER);
    const firstFlink = declared.findIndex(({ name }) =>
      /^flink-(clients|runtime|streaming-java|table-(api-\w+-bridge|planner|runtime))/.test(name),
    );
    if (uber?.pom !== module.pom || declared.indexOf(uber) > firstFlink || declared[firstFlink]?.pom !== module.pom)
      return [];
    const message = t(
      "The uber jar comes before Flink's modules, so its old commons-math3 and commons-cli hide theirs. Checkpoint statistics, for one, can throw NoSuchMethodError.",
    );
    return [
      {
        severity: 'warning',
        message,
        at: uber,
        fixes: [fixOf(t('Move it last'), { type: 'moveLast', key: keyOf(uber) })],
      },
    ];
  },
};
