import { t } from '@vscode/l10n';
import { isDirect } from '../classpath/classpath';
import { banish, replace } from '../fixes/remedies';
import { isKnownVersion } from '../releases';
import type { Complaint, Rule } from '../rule';

const GROUP = 'org.apache.paimon';

export const paimonVersionMismatch: Rule = {
  code: 'paimon-version-mismatch',
  title: 'There are two copies of Paimon',
  about: `Paimon's Flink connector has all of Paimon in it, and so have some bundles of other projects. With two versions on the
classpath each class comes from the first jar that has it. That shows as \`NoSuchMethodError\` for a Paimon class, or as
"ServiceConfigurationError: org.apache.paimon.factories.Factory: … not a subtype". Keep one copy, or one version.`,
  concerns: 'run',
  check({ classpath }) {
    const connector = classpath.suppliers('paimon').find(({ group }) => group === GROUP);
    if (!connector || !isKnownVersion(connector.version)) return [];
    return classpath.jars.filter(isDirect).flatMap((jar): Complaint[] => {
      const isOtherVersion =
        jar.group === GROUP &&
        !jar.name.includes('shade') &&
        isKnownVersion(jar.version) &&
        jar.version !== connector.version;
      const isOtherCopy = jar.group !== GROUP && jar.traits.includes('paimonCore');
      if (!isOtherVersion && !isOtherCopy) return [];
      const message = t(
        '{0} {1} has classes of another Paimon than {2} {3}. A job can throw NoSuchMethodError for a Paimon class.',
        jar.name,
        jar.version,
        connector.name,
        connector.version,
      );
      const fixes = isOtherCopy ? [banish(jar)] : replace(jar, [{ ...jar, version: connector.version }]);
      return [{ severity: 'warning', message, at: jar, fixes, isAdvice: isOtherCopy }];
    });
  },
};
