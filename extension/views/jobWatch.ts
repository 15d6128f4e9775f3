import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { describeBytes, describeCount, describeDuration } from '../../server/common/wording';
import type { Job } from '../../server/engine/job';
import { type Health, HealthGauge } from '../../server/engine/jobHealth';

const BETWEEN_READINGS_MS = 2000;
/** Flink's web UI calls more than this high. */
const HIGH_BACK_PRESSURE = 0.5;

/** Keeps reading the health of the jobs that are in sight. */
export class JobWatch {
  private readonly watched = new Map<Job, { health?: Health }>();

  constructor(private readonly onChange: () => void) {}

  follow(jobs: Job[]): void {
    for (const job of this.watched.keys()) if (!jobs.includes(job)) this.watched.delete(job);
    for (const job of jobs) if (!this.watched.has(job)) void this.keepReading(job);
  }

  itemsOf(job: Job): vscode.TreeItem[] {
    const health = this.watched.get(job)?.health;
    return health ? itemsFor(health) : [];
  }

  dispose(): void {
    this.watched.clear();
  }

  private async keepReading(job: Job): Promise<void> {
    const [gauge, slot]: [HealthGauge, { health?: Health }] = [new HealthGauge(job), {}];
    this.watched.set(job, slot);
    // Most jobs are over before the first reading.
    for (await sleep(BETWEEN_READINGS_MS); this.watched.get(job) === slot; await sleep(BETWEEN_READINGS_MS)) {
      slot.health = (await gauge.read()) ?? slot.health;
      if (slot.health) this.onChange();
    }
  }
}

function itemsFor({ recordsPerSecond, records, backPressure, checkpoints }: Health): vscode.TreeItem[] {
  const { completed, failed, last } = checkpoints;
  const item = (icon: string, label: string, description: string, tooltip: string) =>
    Object.assign(new vscode.TreeItem(label), { iconPath: new vscode.ThemeIcon(icon), description, tooltip });
  return [
    item(
      'pulse',
      t('Records a second: {0}', recordsPerSecond === undefined ? '…' : describeCount(recordsPerSecond)),
      t('({0} in all)', describeCount(records)),
      t('What its sources have read, over the last ten seconds.'),
    ),
    item(
      backPressure > HIGH_BACK_PRESSURE ? 'warning' : 'dashboard',
      t('Back pressure: {0}', `${Math.round(backPressure * 100)}%`),
      '',
      t('The share of its time that the worst task waits, because the next one cannot keep up.'),
    ),
    item(
      failed > 0 ? 'warning' : 'save',
      failed > 0 ? t('Checkpoints: {0}, and {1} failed', completed, failed) : t('Checkpoints: {0}', completed),
      last ? `(${describeDuration(last.durationMs)}, ${describeBytes(last.bytes)})` : '',
      t('A lake table commits at each one. The time and size are those of the last.'),
    ),
  ];
}
