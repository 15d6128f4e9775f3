import { t } from '@vscode/l10n';
import type { Gateway } from '../../server/gateway/gateway';

/** Where a file runs, for a lens or a status bar that changes it on a click. */
export function describePlace(gateway?: Gateway): { text: string; tooltip: string } {
  return gateway
    ? {
        text: `$(cloud) ${t('Cluster: {0}', gateway.name)}`,
        tooltip: t('This file runs on the cluster at {0}. Click to change that.', gateway.url),
      }
    : { text: `$(vm) ${t('Embedded')}`, tooltip: t('This file runs on this machine. Click to run it on a cluster.') };
}
