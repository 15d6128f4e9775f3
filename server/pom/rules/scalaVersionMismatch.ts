import { t } from '@vscode/l10n';
import { isDirect } from '../classpath/classpath';
import { replace } from '../fixes/remedies';
import { FLINK_GROUP, withoutScala } from '../releases';
import type { Rule } from '../rule';

const scalaOf = (name: string) => /_(2\.1\d)$/.exec(name)?.[1];

export const scalaVersionMismatch: Rule = {
  code: 'scala-version-mismatch',
  title: 'Jars for two Scala versions',
  about: `Scala 2.11 and 2.12 are not binary compatible, and a classpath has one \`scala-library\`. Code built for the other throws
\`NoSuchMethodError: scala.Predef$.refArrayOps\` or \`NoClassDefFoundError: scala/Product$class\`. Use one suffix throughout.`,
  concerns: 'run',
  check({ classpath }) {
    const suffixed = classpath.jars.filter((jar) => isDirect(jar) && jar.group === FLINK_GROUP && scalaOf(jar.name));
    const votes = (name: string) => suffixed.filter((jar) => scalaOf(jar.name) === scalaOf(name)).length;
    const scala = scalaOf(suffixed.toSorted((a, b) => votes(b.name) - votes(a.name))[0]?.name ?? '') ?? '';
    return suffixed
      .filter(({ name }) => scalaOf(name) !== scala)
      .map((jar) => ({
        severity: 'warning',
        message: t(
          '{0} is for another Scala than the rest, which is for {1}. Whichever of them has Scala code can throw NoSuchMethodError for a class in scala.*.',
          jar.name,
          scala,
        ),
        at: jar,
        fixes: replace(jar, [{ ...jar, name: `${withoutScala(jar.name)}_${scala}` }]),
      }));
  },
};
