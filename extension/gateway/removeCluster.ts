import { t } from '@vscode/l10n';
import { LakelabError } from '../../server/common/errors';
import type { Context } from '../context';
import { isSetByWorkspace, SETTING } from './connections';
import { pickConnection } from './prompts';

export async function removeCluster({ connections }: Context): Promise<void> {
  const { name, url } = await pickConnection(connections, t('Forget which cluster? Its jobs run on.'));
  if (isSetByWorkspace(name)) {
    const message = t('"{0}" is in this workspace\'s settings. Remove it there, under {1}.', name, SETTING);
    throw new LakelabError('cluster-in-workspace', message, { blame: 'setup' });
  }
  await connections.save(name);
  if (!connections.all.some((each) => each.url === url)) await connections.authorize(url, undefined);
}
