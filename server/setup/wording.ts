import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import { describeBytes } from '../common/wording';
import type { CacheUse } from './caches';
import { canRun, type Setup } from './check';

export function describeVerdict(setup: Setup): string {
  return canRun(setup) ? t('Lakelab is ready to run.') : t('Lakelab cannot run yet.');
}

/** Plain text, for a terminal and for an editor. */
export function describeSetup(setup: Setup): string {
  const { jdks, maven, caches, problems } = setup;
  const jdkLines = jdks.map(({ version, home, isUsed }) =>
    isUsed ? t('{0} in {1} (used)', version, home) : t('{0} in {1}', version, home),
  );
  const sections: [title: string, lines: string[]][] = [
    [describeVerdict(setup), problems.map(({ message }) => message)],
    ['JDK', jdkLines.length > 0 ? jdkLines : [t('None was found.')]],
    ['Maven', maven ? mavenLines(maven) : [t('It could not be run.')]],
    [t('Caches'), cacheLines(caches)],
  ];
  return sections.map(([title, lines]) => `${[title, ...lines].join('\n  ')}\n`).join('\n');
}

function mavenLines({ version = '?', home = '?', localRepository = '?', mirror, settings }: Setup['maven'] & {}) {
  return [
    t('{0} in {1}', version, home),
    ...(existsSync(settings) ? [t('Settings: {0}', settings)] : []),
    t('Local repository: {0}', localRepository),
    mirror
      ? t('Mirror: {0} ({1})', mirror.url, mirror.id)
      : t('Mirror: none. If downloads from Maven Central are slow, add one to {0}', settings),
  ];
}

function cacheLines({ folder, bytes, groups }: CacheUse): string[] {
  return [
    t('{0} in {1}', describeBytes(bytes), folder),
    t('Start-up caches: {0}', describeBytes(groups['start-up'])),
    t('Servers and connectors: {0}', describeBytes(groups.services)),
    t('Sources: {0}', describeBytes(groups.sources)),
    t('Classpaths and indexes: {0}', describeBytes(groups.other)),
  ];
}

export function describeClearing({ folder, bytes }: CacheUse): { question: string; detail: string } {
  return {
    question: t('Delete {0} of caches?', describeBytes(bytes)),
    detail: t(
      "They are in {0}. The next runs build them again, and may need the network. Your tables and Maven's repository stay.",
      folder,
    ),
  };
}

export const describeFreed = (bytes: number): string => t('Deleted {0} of caches.', describeBytes(bytes));
