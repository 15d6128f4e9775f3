import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { describeJob } from '../../server/common/wording';
import type { Job } from '../../server/engine/job';
import type { Context } from '../context';

const ENDED_JOBS_SHOWN = 10;

const ICONS: Record<Job['state'], [icon: string, colour: string]> = {
  RUNNING: ['sync~spin', 'progressBar.background'],
  FINISHED: ['pass', 'testing.iconPassed'],
  CANCELED: ['circle-slash', 'descriptionForeground'],
  FAILED: ['error', 'testing.iconFailed'],
};

/** The running jobs, then those that ended last. */
export function registerJobsView({ lab }: Context): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const running = () => lab.jobs.filter((job) => job.isRunning);
  const ended = () => lab.jobs.filter((job) => !job.isRunning).slice(-ENDED_JOBS_SHOWN);
  const view = vscode.window.createTreeView<Job>('lakelab.jobs', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: () => [...running().reverse(), ...ended().reverse()],
      getTreeItem: itemFor,
    },
  });
  lab.on('change', () => {
    const value = running().length;
    view.badge = { value, tooltip: t('Running jobs: {0}', value) };
    changed.fire();
  });
  return vscode.Disposable.from(changed, view);
}

function itemFor(job: Job): vscode.TreeItem {
  const { origin } = job;
  const [icon, colour] = ICONS[job.state];
  const label = job.isQuery ? t('Query') : job.name.replace(/^insert-into_[^.,]+\.[^.,]+\./, 'INSERT INTO ');
  return Object.assign(new vscode.TreeItem(label), {
    id: job.id,
    description: [job.cluster, origin?.file && `${path.basename(origin.file)}:${origin.line}`]
      .filter(Boolean)
      .join(' · '),
    tooltip: [describeJob(job), job.error?.message, job.id].filter(Boolean).join('\n'),
    iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour)),
    contextValue: job.isRunning ? 'running' : 'ended',
    command: origin?.file ? { title: t('Go to Statement'), command: 'lakelab.revealJob', arguments: [job] } : undefined,
  });
}
