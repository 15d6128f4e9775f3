import { existsSync } from 'node:fs';
import path from 'node:path';
import { all, childOf, textAt, type XmlElement } from '../xml';
import type { Located, PomFile } from './pomFile';

/** What a plain `mvn` makes of a profile. One that follows the JDK or the system is left for Maven to decide. */
export type Activity = 'active' | 'inactive' | 'undecided';

export interface Profile extends Located {
  id: string;
  activity: Activity;
}

/** `folder` is that of the module being built, which is where Maven looks for a parent's files too. */
export function profilesOf(pom: PomFile, folder: string): Profile[] {
  const profiles = all(pom.project, 'profiles/profile').map((element) => ({
    pom,
    element,
    id: textAt(element, 'id') ?? '',
    activity: activityOf(childOf(element, 'activation'), folder),
  }));
  if (profiles.some(({ activity }) => activity === 'active')) return profiles;
  const isDefault = ({ element }: Located) => textAt(element, 'activation/activeByDefault')?.toLowerCase() === 'true';
  return profiles.map((profile) => (isDefault(profile) ? { ...profile, activity: 'active' } : profile));
}

function activityOf(activation: XmlElement | undefined, folder: string): Activity {
  const conditions = activation?.children.filter(({ name }) => name !== 'activeByDefault') ?? [];
  const verdicts = conditions.map((condition) => holds(condition, folder));
  if (verdicts.length === 0 || verdicts.includes(false)) return 'inactive';
  return verdicts.includes(undefined) ? 'undecided' : 'active';
}

function holds(condition: XmlElement, folder: string): boolean | undefined {
  const [name = '', value, exists, missing] = ['name', 'value', 'exists', 'missing'].map((part) =>
    textAt(condition, part),
  );
  if (condition.name === 'property')
    return /^!?(env|os|java|user)\./.test(name) ? undefined : (value ?? name).startsWith('!');
  const file = (exists ?? missing)?.replace(/^\$\{(project\.)?basedir\}/, '.');
  if (condition.name !== 'file' || !file || file.includes('${')) return undefined;
  return existsSync(path.resolve(folder, file)) === (exists !== undefined);
}
