import { type DebugInfo, debugInfoOf } from './classFile';
import { isSafeEntry } from './libraryFiles';
import { entryOf, sourceEntryOf } from './names';
import type { Shelf } from './shelves';
import { readZip } from './zip';

export interface ShelvedClass {
  className: string;
  shelf: Shelf;
}

/** A top-level class, as its jar has it. */
export interface CompiledClass extends ShelvedClass, Pick<DebugInfo, 'lines'> {
  /** Where a sources jar would have it. */
  sourceEntry: string;
  /** Its class file and those of the classes nested in it, by their entries. */
  files: Map<string, Buffer>;
}

/** Reads each jar once. */
export async function readClasses(wanted: ShelvedClass[]): Promise<CompiledClass[]> {
  const read: CompiledClass[] = [];
  for (const shelf of new Set(wanted.map((each) => each.shelf))) {
    const names = wanted.filter((each) => each.shelf === shelf).map(({ className }) => className);
    const stems = names.map((name) => shelf.prefix + entryOf(name));
    const all = await readZip(shelf.file, (entry) => stems.some((stem) => isPartOf(stem, entry)));
    const relative = Array.from(all, ([entry, bytes]) => [entry.slice(shelf.prefix.length), bytes] as const);
    for (const className of names) {
      const files = new Map(relative.filter(([entry]) => isPartOf(entryOf(className), entry)));
      const { sourceFile, lines } = debugInfoOf(files.get(`${entryOf(className)}.class`) ?? Buffer.alloc(0));
      const named = sourceEntryOf(className, sourceFile);
      read.push({ className, shelf, files, lines, sourceEntry: isSafeEntry(named) ? named : sourceEntryOf(className) });
    }
  }
  return read;
}

function isPartOf(stem: string, entry: string): boolean {
  return entry.startsWith(stem) && /^(?:\$[^/]*)?\.class$/.test(entry.slice(stem.length)) && isSafeEntry(entry);
}
