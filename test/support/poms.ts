const tagged = (values) =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([tag, value]) => `<${tag}>${value}</${tag}>`)
    .join('');

function identify(coordinates) {
  const [groupId, artifactId, version, scope] = coordinates.split(':');
  return tagged({ groupId, artifactId, version, scope });
}

/** A pom of `demo:NAME:1`. A dependency is `group:name:version`, with `:scope` if need be. */
export function pom(name, { parent, modules, properties = {}, dependencies = [], more = '' } = {}) {
  const java = parent ? {} : { 'maven.compiler.source': 11, 'maven.compiler.target': 11 };
  const declared = dependencies.map((each) => `    <dependency>${identify(each)}</dependency>\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  ${parent ? `<parent>${identify(`demo:${parent}:1`)}</parent>` : ''}
  ${identify(`demo:${name}:1`)}
  ${modules ? tagged({ packaging: 'pom', modules: modules.map((module) => tagged({ module })).join('') }) : ''}
  <properties>${tagged({ ...java, ...properties })}</properties>
  <dependencies>\n${declared.join('')}  </dependencies>
  ${more}
</project>
`;
}

/** Enough to count as a Flink project, and quick to run because it has no cluster. */
export const FLINK_CORE = 'org.apache.flink:flink-core:2.2.0';

export const PAIMON_ON_FLINK = [
  'org.apache.paimon:paimon-flink-2.2:2.0.0',
  ...['table-api-java-bridge', 'table-planner_2.12', 'table-runtime', 'clients', 'connector-files'].map(
    (name) => `org.apache.flink:flink-${name}:2.2.0`,
  ),
  'org.apache.hadoop:hadoop-client-api:3.4.3',
  'org.apache.hadoop:hadoop-client-runtime:3.4.3',
];

export const MAIN = 'src/main/java/demo/Main.java';

/** `demo.Main`, whose body starts on line 4. */
export const mainClass = (body, imports = []) => `package demo; ${imports.map((name) => `import ${name};`).join(' ')}
public class Main {
  public static void main(String[] args) throws Exception {
${body}
  }
}
`;

export function settingsXml({ localRepository, mirror }) {
  const mirrors = tagged({ mirror: tagged({ id: 'our-mirror', mirrorOf: '*', url: mirror }) });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<settings>${tagged({ localRepository, mirrors })}</settings>\n`;
}
