import { rm } from 'node:fs/promises';
import type { Cache } from '../common/cache';
import { LINE_END } from '../common/text';
import { withoutJavaComments } from '../java/source';
import type { SourceRecord } from './classSource';
import type { CompiledClass, ShelvedClass } from './compiledClasses';
import { type Download, type Downloads, sourcesJarOf } from './downloads';
import { libraryFile, writeOnce } from './libraryFiles';
import { possibleOwners } from './modules';
import { readZip } from './zip';

/** In the order to try them. */
export function sourcesJarsFor({ className, shelf }: ShelvedClass): Download[] {
  return possibleOwners(className, shelf.modules).map((module) => sourcesJarOf(module, shelf));
}

/** Unpacks the source of those classes that a downloaded jar has. */
export async function unpackSources(
  cache: Cache,
  downloads: Downloads,
  classes: CompiledClass[],
): Promise<SourceRecord[]> {
  const entries = new Set(classes.map(({ sourceEntry }) => sourceEntry));
  const contents = new Map<string, Map<string, Buffer>>();
  const records: SourceRecord[] = [];
  for (const compiled of classes) {
    for (const jar of sourcesJarsFor(compiled).filter((each) => downloads.has(each))) {
      if (!contents.has(jar.id)) contents.set(jar.id, await readOrDiscard(downloads.fileOf(jar), entries));
      const text = contents.get(jar.id)?.get(compiled.sourceEntry);
      if (!text || !canBeSourceOf(compiled, String(text))) continue;
      const file = libraryFile(cache, jar.id, compiled.sourceEntry);
      await writeOnce(file, text);
      records.push({ className: compiled.className, file, origin: 'sources', label: jar.label });
      break;
    }
  }
  return records;
}

async function readOrDiscard(jar: string, entries: Set<string>): Promise<Map<string, Buffer>> {
  try {
    return await readZip(jar, (entry) => entries.has(entry));
  } catch {
    await rm(jar, { force: true });
    return new Map();
  }
}

/**
 * A module of a fat jar can replace another's class, as Paimon's do for each Flink. The other's source would then
 * put the debugger on the wrong lines; it gives itself away by having comments and blanks where the class has code.
 */
export function canBeSourceOf({ sourceEntry, lines }: Pick<CompiledClass, 'sourceEntry' | 'lines'>, text: string) {
  // Scala and Kotlin inline code from other files, with its line numbers.
  if (!sourceEntry.endsWith('.java')) return true;
  const code = withoutJavaComments(text).split(LINE_END);
  return lines.every((line) => line === 0 || code[line - 1]?.trim());
}
