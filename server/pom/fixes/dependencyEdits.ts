import { foreseeClasspath } from '../classpath/foreseen';
import { type Coordinates, type Declared, declaredIn, isOnClasspath, keyOf, type Module } from '../model/module';
import { isCoreModule, isKnownVersion } from '../releases';
import { all, childOf, textAt } from '../xml';
import type { Change } from './change';
import { HADOOP_UBER } from './remedies';
import { changeVersion, partOf, spellingOf } from './versionEdits';
import { type Edit, insert, insertText, type NewElement, remove, setText } from './xmlEdits';

type Requirement = Extract<Change, { type: 'require' }>;

export function requireArtifact(module: Module, requirement: Requirement): Edit[] {
  const { artifact } = requirement;
  const declared = declaredIn(module, keyOf(artifact));
  if (declared && isOnClasspath(declared)) {
    return isKnownVersion(declared.version) ? changeVersion(module, declared, artifact.version) : [];
  }
  if (declared?.pom === module.pom) return changeScope(declared, scopeFor(module, requirement));
  const managed = module.managed.get(keyOf(artifact));
  const isBrought = foreseeClasspath(module).jars.some((jar) => keyOf(jar) === keyOf(artifact));
  if (managed && isBrought) return changeVersion(module, managed, artifact.version);
  return (!declared && dropExclusion(module, artifact)) || [addDependency(module, requirement)];
}

export function banishArtifact(module: Module, key: string, via: string): Edit[] {
  const declared = declaredIn(module, via);
  if (!declared || declared.exclusions.includes(key)) return [];
  if (key === via) return [remove(declared)];
  // A dependency's own exclusions take the place of those that are managed for it.
  const holder = declared.managed?.exclusions.length && !partOf(declared, 'exclusions') ? declared.managed : declared;
  return [insert(holder, ['exclusions'], exclusionOf(key))];
}

export function moveLast(module: Module, key: string): Edit[] {
  const declared = declaredIn(module, key);
  const list = childOf(module.pom.project, 'dependencies');
  if (!declared || !list?.children.slice(0, -1).includes(declared.element)) return [];
  const { pom, element } = declared;
  return [remove(declared), insertText({ pom, element: list }, () => pom.text.slice(element.start, element.end))];
}

/** No scope stands for the usual one. */
export function changeScope(declared: Declared, wanted: string | undefined): Edit[] {
  const own = partOf(declared, 'scope');
  const scope = wanted ?? (declared.managed?.scope === 'test' ? 'compile' : undefined);
  if (own) return [scope ? setText(own, scope) : remove(own)];
  const after = childOf(declared.element, 'version') ?? childOf(declared.element, 'artifactId');
  return scope ? [insert(declared, [], ['scope', scope], after)] : [];
}

function scopeFor({ dependencies }: Module, { isOfCluster }: Requirement): string | undefined {
  const api = dependencies.find(
    (each) => isCoreModule(each) && isOnClasspath(each) && /streaming|table-api|clients/.test(each.name),
  );
  return isOfCluster && api?.scope === 'provided' ? (textAt(api.element, 'scope') ?? 'provided') : undefined;
}

/** If an exclusion in this pom is all that keeps it out. */
function dropExclusion(module: Module, artifact: Coordinates): Edit[] | undefined {
  const key = keyOf(artifact);
  for (const holder of module.dependencies.filter(
    ({ pom, exclusions }) => pom === module.pom && exclusions.includes(key),
  )) {
    const exclusions = holder.exclusions.filter((other) => other !== key);
    const dependencies = module.dependencies.map((each) => (each === holder ? { ...holder, exclusions } : each));
    const brought = foreseeClasspath({ ...module, dependencies }).jars.find((jar) => keyOf(jar) === key);
    const element = all(holder.element, 'exclusions/exclusion')[holder.exclusions.indexOf(key)];
    if (brought?.version !== artifact.version || !element) continue;
    return [remove((exclusions.length === 0 && partOf(holder, 'exclusions')) || { pom: holder.pom, element })];
  }
  return undefined;
}

function addDependency(module: Module, requirement: Requirement): Edit {
  const { artifact, isUber } = requirement;
  const { pom } = module;
  const managed = module.managed.get(keyOf(artifact));
  const scope = scopeFor(module, requirement) ?? (managed?.scope === 'test' ? 'compile' : undefined);
  const parts: (NewElement | false)[] = [
    ['groupId', artifact.group],
    ['artifactId', artifact.name],
    managed?.version !== artifact.version && ['version', spellingOf(module, artifact)],
    scope !== undefined && ['scope', scope],
    isUber === true && ['exclusions', [exclusionOf('*:*')]],
  ];
  const siblings = all(pom.project, 'dependencies/dependency');
  // Hadoop's uber jar stays last.
  const candidates = isUber ? siblings : siblings.filter((element) => textAt(element, 'artifactId') !== HADOOP_UBER);
  const relative = isUber ? undefined : candidates.findLast((element) => textAt(element, 'groupId') === artifact.group);
  const dependency: NewElement = ['dependency', parts.filter((part) => part !== false)];
  return insert({ pom, element: pom.project }, ['dependencies'], dependency, relative ?? candidates.at(-1));
}

function exclusionOf(key: string): NewElement {
  const [group = '', name = ''] = key.split(':');
  return [
    'exclusion',
    [
      ['groupId', group],
      ['artifactId', name],
    ],
  ];
}
