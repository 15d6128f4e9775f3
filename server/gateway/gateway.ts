import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';

/** A Flink SQL Gateway, and so the cluster behind it. */
export interface Gateway {
  name: string;
  url: string;
  /** What `${warehouse}` stands for, as the cluster sees it. */
  warehouse?: string;
  /** The next step when it refuses us, which is not the same in the editor and in a terminal. */
  howToAuthorize: string;
  /** The `Authorization` header. It is asked for at each request, so a new token takes effect at once. */
  authorization(): Promise<string | undefined>;
}

export type Credentials = { token: string } | { user: string; password: string };

/** The one spelling of an address, which is what credentials are bound to. Its errors never repeat the text. */
export function gatewayUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash) {
    const message = t("This is not a gateway's address. Write it like http://localhost:8083.");
    throw new LakelabError('bad-gateway-url', message, { blame: 'setup' });
  }
  if (url.username || url.password) {
    const message = t('An address is shown and saved, so it cannot hold a password. Give the credentials apart.');
    throw new LakelabError('bad-gateway-url', message, { blame: 'setup' });
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** A relative path would start wherever the gateway was started. */
export function isClusterLocation(text: string): boolean {
  return /^([a-z][a-z\d+.-]*:|\/)/i.test(text);
}

export function authorizationFor(credentials: Credentials): string {
  if ('user' in credentials)
    return `Basic ${Buffer.from(`${credentials.user}:${credentials.password}`).toString('base64')}`;
  const token = credentials.token.trim();
  // Node's own refusal of such a header would quote it.
  if (/^[!-~]+$/.test(token)) return `Bearer ${token}`;
  const message = t('A token has only ASCII characters, and no spaces. Copy it again, without "Bearer".');
  throw new LakelabError('bad-credentials', message, { blame: 'setup' });
}
