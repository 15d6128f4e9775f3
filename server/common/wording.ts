import { t } from '@vscode/l10n';

export function describeDuration(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** Without Intl, which takes 20 ms to load. */
export function describeCount(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function describeRowCount(count: number | bigint): string {
  return Number(count) === 1 ? t('1 row') : t('{0} rows', describeCount(count));
}

export function describeBytes(count: number | bigint): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, Number(count))) / 10));
  return `${(Number(count) / 1024 ** power).toFixed(Math.min(power, 1))} ${['B', 'KB', 'MB', 'GB'][power]}`;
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
