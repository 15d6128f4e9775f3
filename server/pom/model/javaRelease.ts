import { all, textAt, type XmlElement } from '../xml';

const PROPERTIES = ['maven.compiler.release', 'maven.compiler.target', 'java.version', 'target.java.version'];

/**
 * The newest Java that a pom and its parents compile for; 0 if they do not say.
 * Profiles are left out: most of them follow the JDK, and ask for none.
 */
export function javaReleaseOf(lineage: { project?: XmlElement }[]): number {
  const inherited = (elementPath: string) => lineage.flatMap(({ project }) => all(project, elementPath));
  const property = (name: string) => inherited(`properties/${name}`)[0]?.text ?? '';
  const configured = [...inherited('build/plugins/plugin'), ...inherited('build/pluginManagement/plugins/plugin')]
    .filter((plugin) => textAt(plugin, 'artifactId') === 'maven-compiler-plugin')
    .flatMap((plugin) => textAt(plugin, 'configuration/release') ?? textAt(plugin, 'configuration/target') ?? []);
  const releases = [...configured.slice(0, 1), ...PROPERTIES.map(property)]
    .map((value) => value.replace(/\$\{(.+?)\}/, (_, name: string) => property(name)))
    .flatMap((value) => /^(?:1\.)?(\d\d?)$/.exec(value)?.[1] ?? []);
  return Math.max(0, ...releases.map(Number));
}
