import path from 'node:path';
import { WAREHOUSE_VARIABLE } from '../engine/warehouse';
import { optionsOf } from '../sql/options';

/** The local folders that a script's catalogs keep their tables in. `own` is what its variable stands for. */
export function warehousesIn(script: string, workspace: string, own: string): string[] {
  if (!script.includes('warehouse')) return [];
  const folders = optionsOf(script).flatMap(({ key, value }) => {
    if (!/(^|\.)warehouse$/.test(key)) return [];
    if (value.startsWith(WAREHOUSE_VARIABLE)) return path.join(own, value.slice(WAREHOUSE_VARIABLE.length));
    // The engines take a URI literally, so nothing is percent-decoded.
    const local = value.replace(/^file:(\/\/(?=\/))?/i, '').replace(/^\/(?=[a-z]:)/i, '');
    return /^[a-z][\w+.-]+:|^\/\/|\$\{|^$/i.test(local) ? [] : path.resolve(workspace, local);
  });
  return [...new Set(folders.map((folder) => path.resolve(folder)))];
}
