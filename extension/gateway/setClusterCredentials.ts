import { t } from '@vscode/l10n';
import type { Context } from '../context';
import { askForAuthorization, pickConnection } from './prompts';

export async function setClusterCredentials({ connections }: Context, name?: unknown): Promise<void> {
  const { url } =
    connections.all.find((each) => each.name === name) ?? (await pickConnection(connections, t('For which cluster?')));
  await connections.authorize(url, await askForAuthorization(url));
}
