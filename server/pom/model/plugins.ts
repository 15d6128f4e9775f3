import { all, textAt } from '../xml';
import type { Module } from './module';
import type { Located } from './pomFile';

/** The declaration of a build plugin, then those that it inherits configuration from. None, if it is only managed. */
export function pluginsNamed({ sections }: Module, name: string): Located[] {
  const at = (elementPath: string) =>
    sections.flatMap(({ pom, element }) =>
      all(element, elementPath)
        .filter((plugin) => textAt(plugin, 'artifactId') === name)
        .map((plugin) => ({ pom, element: plugin })),
    );
  const used = at('build/plugins/plugin');
  return used.length > 0 ? [...used, ...at('build/pluginManagement/plugins/plugin')] : [];
}
