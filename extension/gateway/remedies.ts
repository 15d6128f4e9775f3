import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';
import { SETTING } from './connections';

export const editClusters = (): vscode.Command => ({
  title: t('Edit Clusters'),
  command: 'workbench.action.openSettingsJson',
  arguments: [{ revealSetting: { key: SETTING } }],
});

export const setCredentials = (cluster?: string): vscode.Command => ({
  title: t('Set Cluster Credentials…'),
  command: 'lakelab.setClusterCredentials',
  arguments: [cluster],
});

/** For an error that lies in how a cluster is reached, and not in the SQL. */
export function connectionRemediesFor({ code }: LakelabError, cluster: string): vscode.Command[] {
  if (code === 'gateway-unauthorized') return [setCredentials(cluster)];
  return /^(no-cluster-warehouse|not-a-gateway|gateway-(unreachable|redirect))$/.test(code) ? [editClusters()] : [];
}
