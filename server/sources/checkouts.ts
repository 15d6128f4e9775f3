import { existsSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import type { SourceRecord } from './classSource';
import type { CompiledClass } from './compiledClasses';
import { isSafeEntry } from './libraryFiles';

/** A folder that packages start in. */
export interface SourceRoot {
  folder: string;
  /** The name of its module's folder, which is most often the module's name in Maven. */
  module: string;
  label: string;
}

const SEARCH = {
  onlyDirectories: true,
  expandDirectories: false,
  followSymbolicLinks: false,
  ignore: ['**/{target,node_modules}/**', '**/src/test/**', '**/src/main/*/*/**'],
};

export async function sourceRootsOf(checkout: string): Promise<SourceRoot[]> {
  const found = await glob('**/src/main/{java,scala}', { ...SEARCH, cwd: checkout });
  const name = path.basename(checkout);
  if (found.length === 0) return [{ folder: checkout, module: name, label: name }];
  return found.sort().map((relative) => {
    const folder = path.resolve(checkout, relative);
    const module = path.basename(path.resolve(folder, '..', '..', '..'));
    return { folder, module, label: module === name ? name : `${name}/${module}` };
  });
}

/** Paimon has some classes once for each Flink, so the modules that the jar was built from go first. */
export function inCheckout(roots: SourceRoot[], compiled: CompiledClass): SourceRecord | undefined {
  const { className, shelf, sourceEntry } = compiled;
  const having = roots.filter(({ folder }) => existsSync(path.join(folder, sourceEntry)));
  const preferred = shelf.modules.flatMap(({ name }) => having.filter(({ module }) => module === name));
  const root = preferred[0] ?? having[0];
  return root && { className, file: path.join(root.folder, sourceEntry), origin: 'checkout', label: root.label };
}

/** As a sources jar would name the file. */
export function entryInCheckout(roots: SourceRoot[], file: string): string | undefined {
  return roots.map(({ folder }) => path.relative(folder, file).replaceAll(path.sep, '/')).find(isSafeEntry);
}
