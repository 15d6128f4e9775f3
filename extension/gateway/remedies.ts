import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import type { LakelabError } from '../../server/common/errors';
import { isSetByWorkspace, SETTING } from './connections';

/** Opens the settings that this cluster is in. */
export const editClusters = (cluster = ''): vscode.Command => ({
  title: t('Edit Clusters'),
  command: `workbench.action.${isSetByWorkspace(cluster) ? 'openWorkspaceSettingsFile' : 'openSettingsJson'}`,
  arguments: [{ revealSetting: { key: SETTING } }],
});

export const setCredentials = (cluster?: string): vscode.Command => ({
  title: t('Set Cluster Credentials…'),
  command: 'lakelab.setClusterCredentials',
  arguments: [cluster],
});

/** For an error that lies in how a cluster is reached, and not in the SQL. */
export function connectionRemediesFor({ code }: LakelabError, cluster: string, file?: vscode.Uri): vscode.Command[] {
  if (code === 'not-on-cluster')
    return [{ title: t('Choose Where to Run…'), command: 'lakelab.chooseCluster', arguments: [file] }];
  if (code === 'gateway-unauthorized') return [setCredentials(cluster)];
  return /^(no-cluster-warehouse|not-a-gateway|gateway-(unreachable|redirect))$/.test(code)
    ? [editClusters(cluster)]
    : [];
}
