// Versions and names are changed where they come from: a property, dependencyManagement, or the dependency itself.

import { type Coordinates, type Declared, keyOf, type Module } from '../model/module';
import type { Located } from '../model/pomFile';
import { FLINK_GROUP, isCoreModule } from '../releases';
import { childOf, textAt } from '../xml';
import { type Edit, insert, setText } from './xmlEdits';

/** How the project spells this version for the artifact's relatives: by a property, if it can. */
export function spellingOf(module: Module, artifact: Coordinates): string {
  const relatives = [...module.dependencies, ...module.managed.values()].filter(
    (other) => other.version === artifact.version && areRelated(other, artifact) && keyOf(other) !== keyOf(artifact),
  );
  const family = artifact.name.replace(/-.*/, '');
  const named = [...module.properties.definitions].filter(
    ([name, { element }]) => name.toLowerCase().includes(family) && element.text === artifact.version,
  );
  const spellings = [
    ...relatives.map(({ element }) => textAt(element, 'version')),
    ...named.map(([name]) => `\${${name}}`),
  ];
  return spellings.find((spelling) => spelling?.includes('${')) ?? artifact.version;
}

export function changeVersion(module: Module, declared: Declared, version: string): Edit[] {
  if (declared.version === version) return [];
  const source = partOf(declared, 'version') ?? (declared.managed && partOf(declared.managed, 'version'));
  const spelling = spellingOf(module, { ...declared, version });
  if (!source) return [insert(declared, [], ['version', spelling], childOf(declared.element, 'artifactId'))];
  return [spelling === version ? changeValue(module, declared, source, version) : setText(source, spelling)];
}

export function changeName(module: Module, declared: Declared, name: string): Edit[] {
  if (declared.name === name) return [];
  const sources = [declared, declared.managed].flatMap((each) => (each && partOf(each, 'artifactId')) ?? []);
  const edits = sources.map((source) => changeValue(module, declared, source, name));
  return edits.filter(
    (edit, index) => index === edits.findIndex(({ pom, start }) => pom === edit.pom && start === edit.start),
  );
}

export function partOf({ pom, element }: Located, name: string): Located | undefined {
  const part = childOf(element, name);
  return part && { pom, element: part };
}

/** Through the property in it, if there is one that nothing unrelated uses. */
function changeValue(module: Module, declared: Declared, source: Located, wanted: string): Edit {
  const [, before = '', name = '', after = ''] = /^([^$]*)\$\{([^}]+)\}([^$]*)$/.exec(source.element.text) ?? [];
  const definition = module.properties.definitions.get(name);
  const fits = wanted.startsWith(before) && wanted.endsWith(after);
  if (!definition || name.startsWith('project.') || !fits || isUsedByOthers(module, declared, `\${${name}}`)) {
    return setText(source, wanted);
  }
  return setText(definition, wanted.slice(before.length, wanted.length - after.length));
}

function isUsedByOthers(module: Module, declared: Declared, reference: string): boolean {
  const count = (texts: string[]) => texts.reduce((sum, text) => sum + text.split(reference).length - 1, 0);
  // Flink's group has many lines of versions, and the other groups have one each.
  const moveTogether = [...module.dependencies, ...module.managed.values()].filter((other) =>
    declared.group === FLINK_GROUP ? keyOf(other) === keyOf(declared) : other.group === declared.group,
  );
  const theirs = moveTogether.map(({ pom, element }) => pom.text.slice(element.start, element.end));
  return count(module.lineage.map(({ text }) => text)) > count(theirs);
}

function areRelated(one: Coordinates, other: Coordinates): boolean {
  return one.group === other.group && isCoreModule(one) === isCoreModule(other);
}
