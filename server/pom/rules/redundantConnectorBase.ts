import { t } from '@vscode/l10n';
import { isDirect } from '../classpath/classpath';
import { banish } from '../fixes/remedies';
import { declaredIn, keyOf } from '../model/module';
import type { Rule } from '../rule';

export const redundantConnectorBase: Rule = {
  code: 'redundant-connector-base',
  title: 'flink-connector-base is redundant',
  about: `\`flink-connector-files\` has the classes of \`flink-connector-base\` shaded into it, so a project needs only the first.
Having both does no harm while their versions agree.`,
  concerns: 'build',
  check({ classpath, module }) {
    const [base, files] = [classpath.named('flink-connector-base'), classpath.named('flink-connector-files')];
    if (!base || !files || !isDirect(files) || !files.traits.includes('connectorBase')) return [];
    const [declared, other] = [base, files].map((jar) => declaredIn(module, keyOf(jar)));
    // In another scope it is there for another reason: to be packaged, or to be compiled against.
    if (declared?.pom !== module.pom || declared.scope !== other?.scope) return [];
    const message = t('flink-connector-base is redundant: flink-connector-files contains all its classes.');
    return [{ severity: 'information', message, at: base, fixes: [banish(base)] }];
  },
};
