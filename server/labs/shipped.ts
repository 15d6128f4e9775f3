import { t } from '@vscode/l10n';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { packageRoot } from '../packageRoot';

const SHELVES = { lessons: /^\d+-([\w-]+)\.sql$/, tours: /^\d+-([\w-]+)\.tour\.json$/ };

export type Shelf = keyof typeof SHELVES;

/** Their files by their names, in the order of the course. The number that starts a file's name gives that order. */
export function shipped(shelf: Shelf): Map<string, string> {
  const folder = path.join(packageRoot, 'media', shelf);
  const named = readdirSync(folder)
    .sort()
    .map((file) => [SHELVES[shelf].exec(file)?.[1] ?? '', path.join(folder, file)] as const);
  return new Map(named.filter(([name]) => name));
}

export function shippedFile(shelf: Shelf, name: string): string {
  const all = shipped(shelf);
  const file = all.get(name.toLowerCase());
  if (file) return file;
  const message = t('There is no "{0}". Choose one of: {1}.', name, [...all.keys()].join(', '));
  throw new LakelabError('unknown-name', message, { blame: 'setup' });
}

/** A learner's copy has a folder of its own, and is no part of a workspace or a project that happens to be around it. */
export const isLessonCopy = (file: string): boolean => file.endsWith('.lesson.sql');
