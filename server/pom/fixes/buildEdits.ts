import type { Module } from '../model/module';
import { pluginsNamed } from '../model/plugins';
import { all, childOf } from '../xml';
import { type Edit, insert, insertText, setText } from './xmlEdits';

const TRANSFORMER = 'org.apache.maven.plugins.shade.resource.ServicesResourceTransformer';
const RELEASE_PROPERTY = /^(maven\.compiler\.(source|target|release)|(target\.)?java\.version)$/;

/** Beside the transformers that there are, since those of an execution take the place of the plugin's. */
export function mergeServiceFiles(module: Module): Edit[] {
  const plugins = pluginsNamed(module, 'maven-shade-plugin');
  const holders = plugins.flatMap(({ pom, element }) =>
    [...all(element, 'executions/execution'), element].map((holder) => ({ pom, element: holder })),
  );
  const withTransformers = holders.filter(({ element }) => all(element, 'configuration/transformers').length > 0);
  return (withTransformers.length > 0 ? withTransformers : plugins.slice(0, 1)).map((holder) =>
    insert(holder, ['configuration', 'transformers'], [`transformer implementation="${TRANSFORMER}"`, []]),
  );
}

export function changeJavaRelease(module: Module, from: number, to: number): Edit[] {
  const configured = pluginsNamed(module, 'maven-compiler-plugin').flatMap(({ pom, element }) =>
    ['source', 'target', 'release'].flatMap((name) =>
      all(element, `configuration/${name}`).map((part) => ({ pom, element: part })),
    ),
  );
  const defined = [...module.properties.definitions].filter(([name]) => RELEASE_PROPERTY.test(name));
  return [...configured, ...defined.map(([, definition]) => definition)]
    .filter(({ element }) => [`${from}`, `1.${from}`].includes(element.text))
    .map((located) => setText(located, String(to)));
}

export function silence({ pom }: Module, code: string): Edit[] {
  const { project } = pom;
  const dependencies = childOf(project, 'dependencies');
  const after = dependencies && project.children[project.children.indexOf(dependencies) - 1];
  return [insertText({ pom, element: project }, () => `<!-- lakelab: ignore ${code} -->`, after)];
}
