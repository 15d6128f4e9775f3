// The poms that we write for Maven to act on. Nothing in them needs escaping.

export const tag = (name: string, content = ''): string => `<${name}>${content}</${name}>`;

/** From `group:name:version:type:classifier`, as far as it goes. */
export function identify(coordinates: string): string {
  const parts = coordinates.split(':');
  const names = ['groupId', 'artifactId', 'version', 'type', 'classifier'].slice(0, parts.length);
  return names.map((name, index) => tag(name, parts[index])).join('');
}

export function pom(name: string, content: string): string {
  return tag(
    'project',
    tag('modelVersion', '4.0.0') + identify(`lakelab:${name}:1`) + tag('packaging', 'pom') + content,
  );
}

/** Has `mvn validate` copy or unpack these, each of which is the content of an `artifactItem`. */
export function fetchingPlugin(plugin: string, itemsByGoal: { copy?: string[]; unpack?: string[] }): string {
  const executions = Object.entries(itemsByGoal).map(([goal, items]) => {
    const configuration = tag('artifactItems', items.map((item) => tag('artifactItem', item)).join(''));
    const when = tag('id', goal) + tag('phase', 'validate') + tag('goals', tag('goal', goal));
    return items.length > 0 ? tag('execution', when + tag('configuration', configuration)) : '';
  });
  return tag('plugin', identify(plugin) + tag('executions', executions.join('')));
}
