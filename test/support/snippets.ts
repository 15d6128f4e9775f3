import { readFileSync } from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../../server/packageRoot';

/** The texts of a snippet file by their prefixes, as the editor inserts them. */
export function snippetsIn(name): Record<string, string> {
  const all = Object.values<{ prefix; body }>(
    JSON.parse(readFileSync(path.join(packageRoot, 'snippets', `${name}.json`), 'utf8')),
  );
  const inserted = (body) =>
    body
      .join('\n')
      .replace('$TM_FILENAME_BASE', 'Main')
      .replace(/(?<!\\)\$\{\d+:([^}]*)\}/g, '$1')
      .replaceAll('\\$', '$');
  return Object.fromEntries(all.map(({ prefix, body }) => [prefix, inserted(body)]));
}
