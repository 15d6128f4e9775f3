import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import { authorizationFor, type Gateway, gatewayUrl } from './gateway';

/** Credentials come from the environment: a flag would be in the shell's history, and in the list of processes. */
export function gatewayFromCommandLine(address: string, warehouse?: string): Gateway {
  const { LAKELAB_GATEWAY_TOKEN: token, LAKELAB_GATEWAY_USER: user, LAKELAB_GATEWAY_PASSWORD: password } = process.env;
  const howToAuthorize = t('Set either LAKELAB_GATEWAY_TOKEN, or LAKELAB_GATEWAY_USER and LAKELAB_GATEWAY_PASSWORD.');
  if (user ? token : password) throw new LakelabError('bad-credentials', howToAuthorize, { blame: 'setup' });
  const url = gatewayUrl(address);
  const credentials = user ? { user, password: password ?? '' } : token && { token };
  const authorization = credentials ? authorizationFor(credentials) : undefined;
  return {
    name: new URL(url).host,
    url,
    warehouse,
    howToAuthorize,
    authorization: () => Promise.resolve(authorization),
  };
}
