import { t } from '@vscode/l10n';

export function describeDuration(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** Without Intl, which takes 20 ms to load. */
export function describeCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function describeRowCount(count: number): string {
  return count === 1 ? t('1 row') : t('{0} rows', describeCount(count));
}

export function describeJob({
  name,
  state,
}: {
  name: string;
  state: 'RUNNING' | 'FINISHED' | 'CANCELED' | 'FAILED';
}): string {
  return {
    RUNNING: t('Job "{0}" is running.', name),
    FINISHED: t('Job "{0}" has finished.', name),
    CANCELED: t('Job "{0}" was stopped.', name),
    FAILED: t('Job "{0}" has failed.', name),
  }[state];
}
