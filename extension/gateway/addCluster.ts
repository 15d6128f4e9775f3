import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import { type Gateway, gatewayUrl, isClusterLocation } from '../../server/gateway/gateway';
import { flinkVersionAt } from '../../server/gateway/rest';
import type { Context } from '../context';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';
import type { Connections } from './connections';
import { ask, askForAuthorization } from './prompts';

/** Only a gateway that answers is saved. The file then runs on it, if the user came here from that choice. */
export async function addCluster({ connections }: Context, file?: unknown): Promise<void> {
  requireTrust();
  const title = t('Add Cluster');
  const { url, version, authorization } = await askForGateway(connections, title);
  const isTaken = (name: string) => connections.all.some((each) => each.name === name.trim());
  const name = await ask({
    title,
    value: new URL(url).host,
    prompt: t('Flink {0} answers there. Give it a name, such as staging.', version),
    validateInput: (text) =>
      !text.trim() || isTaken(text) ? t('Give it a name that no other cluster has.') : undefined,
  });
  const warehouse = await ask({
    title,
    placeHolder: 's3://bucket/lake',
    prompt: t('What {0} stands for on this cluster. Leave it empty if your scripts do not use it.', '${warehouse}'),
    validateInput: (text) =>
      !text.trim() || isClusterLocation(text.trim()) ? undefined : t('Give a URI, or an absolute path on the cluster.'),
  });
  await connections.authorize(url, authorization);
  await connections.save(name.trim(), { url, warehouse: warehouse.trim() || undefined });
  if (file instanceof vscode.Uri) await connections.choose(file, { name: name.trim(), url });
  else
    void vscode.window.showInformationMessage(
      t('Added. To send a SQL file there, click "Embedded" above its first line.'),
    );
}

async function askForGateway(connections: Connections, title: string) {
  let [value, prompt] = ['', t("The address of the cluster's SQL Gateway.")];
  for (;;) {
    value = await ask({ title, value, prompt, placeHolder: 'http://localhost:8083' }, gatewayUrl);
    const url = gatewayUrl(value);
    const known = connections.gatewayFor({ name: url, url });
    let authorization = await known.authorization();
    const greet = () => versionAt({ ...known, authorization: () => Promise.resolve(authorization) });
    let version = await greet();
    if (version instanceof LakelabError && version.code === 'gateway-unauthorized') {
      authorization = await askForAuthorization(url);
      version = await greet();
    }
    if (typeof version === 'string') return { url, version, authorization };
    const isRefused = version.code === 'gateway-unauthorized';
    prompt = `$(error) ${isRefused ? t('It has refused those credentials. Try again.') : version.message}`;
  }
}

async function versionAt(gateway: Gateway): Promise<string | LakelabError> {
  const task = new ProgressTask();
  task.report(t('Connecting to {0}', gateway.url));
  try {
    return await flinkVersionAt(gateway, task.signal);
  } catch (error) {
    if (error instanceof LakelabError) return error;
    throw error;
  } finally {
    task.hide();
  }
}
