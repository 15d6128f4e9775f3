import { t } from '@vscode/l10n';
import { fixOf } from '../fixes/remedies';
import { declaredIn } from '../model/module';
import { pluginsNamed } from '../model/plugins';
import { usesTables } from '../patient';
import type { Rule } from '../rule';

const WITH_FACTORIES =
  /^(flink-(sql-)?(connector-(?!base)|csv|json|avro|parquet|orc|table-(planner|runtime|api-java))|(paimon|iceberg|fluss)-flink)/;

export const shadeDropsServiceFiles: Rule = {
  code: 'shade-drops-service-files',
  title: 'The shaded jar loses its connectors',
  about: `Every connector and format lists its factories in a file of the same name,
\`META-INF/services/org.apache.flink.table.factories.Factory\`. maven-shade-plugin keeps only the first, unless
\`ServicesResourceTransformer\` merges them. The program then runs in the editor, and the packaged jar throws "Could not
find any factory for identifier".`,
  concerns: 'run',
  check(patient) {
    const { module, classpath } = patient;
    const plugins = pluginsNamed(module, 'maven-shade-plugin');
    const sources = plugins.map(({ pom, element }) =>
      pom.text.slice(element.start, element.end).replace(/<!--[^]*?-->/g, ''),
    );
    const merges = sources.some((source) => /ServicesResourceTransformer|table\.factories\.Factory/.test(source));
    const packaged = classpath.jars.filter(
      (jar) => WITH_FACTORIES.test(jar.name) && declaredIn(module, jar.via)?.scope !== 'provided',
    );
    if (!plugins[0] || merges || packaged.length < 2 || !usesTables(patient)) return [];
    const message = t(
      'The shaded jar will keep the factories of only one of {0}, and throw "Could not find any factory for identifier" for the others. A run from the editor is not affected.',
      packaged
        .slice(0, 4)
        .map(({ name }) => name)
        .join(', '),
    );
    const fixes = [fixOf(t('Add ServicesResourceTransformer'), { type: 'mergeServiceFiles' })];
    return [{ severity: 'warning', message, at: plugins[0], fixes }];
  },
};
