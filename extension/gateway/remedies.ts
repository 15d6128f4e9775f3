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

/** What can be done about an error on a cluster, given what could be done about it embedded. */
export function remediesOnCluster(
  { code }: LakelabError,
  cluster: string,
  embedded: vscode.Command[],
): vscode.Command[] {
  if (code === 'gateway-unauthorized') return [setCredentials(cluster)];
  if (/^(no-cluster-warehouse|not-a-gateway|gateway-(unreachable|redirect))$/.test(code)) return [editClusters()];
  return embedded.filter(({ command }) => command !== 'lakelab.resetWarehouse');
}
