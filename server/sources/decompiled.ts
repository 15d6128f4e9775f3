import { t } from '@vscode/l10n';
import { rm } from 'node:fs/promises';
import type { Cache } from '../common/cache';
import type { Task } from '../common/task';
import type { SourceRecord } from './classSource';
import type { ShelvedClass } from './compiledClasses';
import { folderName, libraryFile, writeOnce } from './libraryFiles';
import { isRelocated, sourceEntryOf } from './names';
import type { Shelf } from './shelves';
import { takeLineMarks } from './vineflower';

export const decompiledFolder = ({ id, label }: Shelf): string => folderName(`${label} decompiled`, id);

const entryFor = ({ className, shelf }: ShelvedClass) => ({ kind: 'decompiled', key: [shelf.id, className] });

export function knownDecompiled(cache: Cache, shelved: ShelvedClass): Promise<SourceRecord | undefined> {
  return cache.peek(entryFor(shelved));
}

/** The text and its lines are stored under one lock, so they are always of the same run. */
export function storeDecompiled(
  cache: Cache,
  shelved: ShelvedClass,
  marked: string,
  wasRepositoryAsked: boolean,
  task: Task,
): Promise<SourceRecord> {
  const { className, shelf } = shelved;
  return cache.get<SourceRecord>(entryFor(shelved), task, async () => {
    const header = [
      t('Decompiled from {0} by Vineflower; line numbers differ.', shelf.label),
      reasonFor(shelved, wasRepositoryAsked),
    ];
    const { text, lines } = takeLineMarks(`${header.map((line) => `// ${line}\n`).join('')}\n${marked}`);
    const file = libraryFile(cache, decompiledFolder(shelf), sourceEntryOf(className));
    await rm(file, { force: true });
    await writeOnce(file, text);
    const label = t('{0}, decompiled', shelf.label);
    return { value: { className, file, origin: 'decompiled', label, lines }, outputs: [file] };
  });
}

function reasonFor({ className, shelf }: ShelvedClass, wasRepositoryAsked: boolean): string {
  if (isRelocated(className)) return t('The class was moved here from another package, so no source matches it.');
  if (shelf.modules.length === 0)
    return t('The jar does not say which Maven artifact it is, so it has no sources jar.');
  return wasRepositoryAsked
    ? t('Your Maven repository has no sources jar that matches this class.')
    : t('Maven could not download its sources jar.');
}
