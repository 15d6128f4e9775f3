import { t } from '@vscode/l10n';
import { setTimeout as sleep } from 'node:timers/promises';
import { LakelabError } from '../common/errors';
import { JavaException } from '../engine/protocol';
import { failureOf } from './failures';
import { type Gateway, gatewayUrl } from './gateway';

/** The first with rows as plain text. Every Flink since 1.17 serves it. */
const VERSION = 'v2';
const PATIENCE_MS = 60_000;
const RETRY_PAUSES_MS = [100, 500, 2000];

/** One request. A reply of Flink's that is an error rejects with a `JavaException`. */
export async function call(
  gateway: Gateway,
  method: 'GET' | 'POST' | 'DELETE',
  path: string,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<unknown> {
  // The gateway repeats a page that is asked for twice. A statement that is sent twice would run twice.
  for (const pause of method === 'GET' ? RETRY_PAUSES_MS : []) {
    try {
      return await send(gateway, method, path, body, signal);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      await sleep(pause, undefined, { signal });
    }
  }
  return send(gateway, method, path, body, signal);
}

export async function flinkVersionAt(gateway: Gateway, signal: AbortSignal): Promise<string> {
  const { version } = (await send(gateway, 'GET', 'info', undefined, signal)) as { version?: unknown };
  if (typeof version === 'string' && /^[\w.<>-]+$/.test(version)) return version;
  throw notAGateway(gateway.url);
}

export const isUnreachable = (error: unknown): error is LakelabError =>
  error instanceof LakelabError && error.code === 'gateway-unreachable';

async function send(gateway: Gateway, method: string, path: string, body?: object, signal?: AbortSignal) {
  const url = gatewayUrl(gateway.url);
  const authorization = await gateway.authorization();
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(() => stop.abort(new Error(t('no answer in time'))), PATIENCE_MS);
  signal?.addEventListener('abort', abort);
  let response: Response, text: string;
  try {
    signal?.throwIfAborted();
    response = await fetch(`${url}/${VERSION}/${path}`, {
      method,
      headers: { ...(body && { 'content-type': 'application/json' }), ...(authorization && { authorization }) },
      body: body && JSON.stringify(body),
      // Statements hold passwords too, so nothing is sent on to an address that the user has not given.
      redirect: 'manual',
      signal: stop.signal,
    });
    text = await response.text();
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw unreachable(url, typeof code === 'string' ? code : message);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
  const reply = jsonIn(text);
  if (response.ok && reply) return reply;
  throw refusal({ ...gateway, url }, response, reply?.errors, authorization);
}

function jsonIn(text: string): { errors?: unknown } | undefined {
  try {
    return JSON.parse(text) as object;
  } catch {
    return undefined;
  }
}

/** A proxy's page may repeat the request's headers, so only Flink's own errors are quoted. */
function refusal(
  { url, howToAuthorize }: Gateway,
  { status, headers }: Response,
  errors: unknown,
  authorization?: string,
): Error {
  if (status === 401 || status === 403) {
    const cause = authorization ? t('{0} has refused the credentials.', url) : t('{0} asks for credentials.', url);
    return new LakelabError('gateway-unauthorized', `${cause} ${howToAuthorize}`, { blame: 'setup' });
  }
  const location = headers.get('location');
  if (location && URL.canParse(location, url)) {
    const message = t(
      '{0} redirects to {1}, and Lakelab follows no redirect. If that is the gateway, give its address.',
      url,
      new URL(location, url).origin,
    );
    return new LakelabError('gateway-redirect', message, { blame: 'setup' });
  }
  if ([502, 503, 504].includes(status)) return unreachable(url, `HTTP ${status}`);
  if (status === 404 || !Array.isArray(errors)) return notAGateway(url);
  const trace = errors.join('\n');
  const secret = authorization?.split(' ')[1];
  return new JavaException(failureOf(secret ? trace.replaceAll(secret, '******') : trace));
}

function unreachable(url: string, reason: string): LakelabError {
  const next = /CERT|SSL|TLS|SIGNATURE/.test(reason)
    ? t('Check that it serves HTTPS. For a private certificate authority, name its file in NODE_EXTRA_CA_CERTS.')
    : t('Check the address, and that the gateway is running.');
  const message = t('The SQL Gateway at {0} cannot be reached ({1}). {2}', url, reason, next);
  return new LakelabError('gateway-unreachable', message, { blame: 'setup' });
}

export function notAGateway(url: string): LakelabError {
  const message = t(
    "{0} does not answer as the SQL Gateway of Flink 1.17 or later does. Check the port: a gateway's is usually 8083, and 8081 is the Web UI.",
    url,
  );
  return new LakelabError('not-a-gateway', message, { blame: 'setup' });
}
