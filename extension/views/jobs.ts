import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { describeJob } from '../../server/common/wording';
import { Job } from '../../server/engine/job';
import type { Context } from '../context';
import { JobWatch } from './jobWatch';
import { SteadyTree } from './steadyTree';

const ENDED_JOBS_SHOWN = 10;

const ICONS: Record<Job['state'], [icon: string, colour: string]> = {
  RUNNING: ['sync~spin', 'progressBar.background'],
  FINISHED: ['pass', 'testing.iconPassed'],
  CANCELED: ['circle-slash', 'descriptionForeground'],
  FAILED: ['error', 'testing.iconFailed'],
};

/** The running jobs, with their health, then those that ended last. */
export function registerJobsView({ lab }: Context): vscode.Disposable {
  const running = () => lab.jobs.filter((job) => job.isRunning);
  // A query that has given its rows is in the results panel.
  const ended = () => lab.jobs.filter((job) => !job.isRunning && (!job.isQuery || job.error));
  // A script's many small jobs must not push out one that waits to be resumed.
  const endedInSight = () =>
    ended().filter((job, at, all) => at >= all.length - ENDED_JOBS_SHOWN || lab.resumptionOf(job));
  const watch = new JobWatch(() => tree.update());
  const tree: SteadyTree<Job | vscode.TreeItem> = new SteadyTree('lakelab.jobs', {
    childrenOf: (parent) =>
      parent instanceof Job ? watch.itemsOf(parent) : [...running().reverse(), ...endedInSight().reverse()],
    itemOf: (node) =>
      node instanceof Job ? itemFor(node, watch.itemsOf(node).length > 0, Boolean(lab.resumptionOf(node))) : node,
  });
  const { view } = tree;
  const update = () => {
    const value = running().length;
    view.badge = { value, tooltip: t('Running jobs: {0}', value) };
    watch.follow(view.visible ? running().filter(({ cluster }) => !cluster) : []);
    tree.update();
  };
  lab.on('change', update);
  return vscode.Disposable.from(tree, watch, view.onDidChangeVisibility(update));
}

function itemFor(job: Job, hasHealth: boolean, canResume: boolean): vscode.TreeItem {
  const { origin } = job;
  const [icon, colour] = ICONS[job.state];
  const label = job.isQuery ? t('Query') : job.name.replace(/^insert-into_[^.,]+\.[^.,]+\./, 'INSERT INTO ');
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return Object.assign(new vscode.TreeItem(label, hasHealth ? Expanded : None), {
    // The editor would remember that it had nothing to unfold.
    id: `${job.id}/${hasHealth}`,
    description: [job.cluster, origin?.file && `${path.basename(origin.file)}:${origin.line}`]
      .filter(Boolean)
      .join(' · '),
    tooltip: [describeJob(job), job.error?.message, job.id].filter(Boolean).join('\n'),
    iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour)),
    contextValue: job.isRunning ? 'running' : canResume ? 'resumable' : 'ended',
    command: origin?.file ? { title: t('Go to Statement'), command: 'lakelab.revealJob', arguments: [job] } : undefined,
  });
}
