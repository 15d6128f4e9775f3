import manifest from '../../package.json';
import english from '../../package.nls.json';

/** The key in package.nls.json that a value of package.json stands for, if any. */
export const keyOf = (value) => (typeof value === 'string' ? /^%(.+)%$/.exec(value)?.[1] : undefined);

/** package.json as an editor in English reads it. */
export const englishManifest = JSON.parse(JSON.stringify(manifest), (_, value) => english[keyOf(value)] ?? value);

/** Every string in package.json, with the name of the field or list that holds it. */
export const manifestStrings = stringsIn(manifest, '');

function stringsIn(value, field) {
  if (typeof value === 'string') return [{ field, value }];
  return Object.entries(value ?? {}).flatMap(([key, each]) => stringsIn(each, Array.isArray(value) ? field : key));
}
