import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { asLakelabError, cancellation, LakelabError } from '../../server/common/errors';
import { authorizationFor, type Gateway } from '../../server/gateway/gateway';
import type { Connections } from './connections';

/** Escape ends the whole command. `check` throws at what will not do. */
export async function ask(options: vscode.InputBoxOptions, check?: (text: string) => unknown): Promise<string> {
  const validateInput = (text: string) => {
    try {
      return void check?.(text);
    } catch (error) {
      return asLakelabError(error).message;
    }
  };
  // People leave the window to fetch an address or a token.
  const answer = await vscode.window.showInputBox({ ignoreFocusOut: true, validateInput, ...options });
  if (answer === undefined) throw cancellation();
  return answer;
}

export async function pick<T extends vscode.QuickPickItem>(items: T[], options: vscode.QuickPickOptions): Promise<T> {
  const choice = await vscode.window.showQuickPick(items, options);
  if (!choice) throw cancellation();
  return choice;
}

export async function pickConnection({ all }: Connections, placeHolder: string): Promise<Gateway> {
  if (all.length === 0) {
    throw new LakelabError('no-cluster', t('No cluster has been added. Run "Add Cluster" first.'), { blame: 'setup' });
  }
  const items = all.map((gateway) => ({ label: gateway.name, description: gateway.url, gateway }));
  return (await pick(items, { placeHolder })).gateway;
}

/** Gives the header, or nothing for a gateway that needs none. */
export async function askForAuthorization(url: string): Promise<string | undefined> {
  const title = t('Credentials for {0}', url);
  const isExposed = /^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])(:|\/|$))/.test(url);
  const prompt = isExposed
    ? t('This address is not HTTPS, so it will cross the network unencrypted.')
    : t("It is kept in the editor's secret storage, and sent only to this address.");
  const { way } = await pick(
    [
      { label: t('User and password'), description: 'HTTP Basic', way: 'basic' },
      { label: t('Token'), description: 'Bearer', way: 'bearer' },
      { label: t('None'), way: 'none' },
    ],
    { title, placeHolder: t('How does it know you?'), ignoreFocusOut: true },
  );
  if (way === 'none') return undefined;
  if (way === 'bearer') {
    const bearer = (token: string) => authorizationFor({ token });
    return bearer(await ask({ title, prompt, placeHolder: t('Token'), password: true }, bearer));
  }
  const user = await ask({ title, prompt: t('Your user name there.'), placeHolder: t('User') });
  return authorizationFor({ user, password: await ask({ title, prompt, placeHolder: t('Password'), password: true }) });
}
