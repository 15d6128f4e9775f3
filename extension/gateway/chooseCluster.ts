import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import type { Gateway } from '../../server/gateway/gateway';
import type { Context } from '../context';
import { languageOf, runnableDocument } from '../documents';
import { NOTEBOOK } from '../notebook/serializer';
import { applyRemedy } from '../remedies';
import { pick } from './prompts';
import { editClusters, setCredentials } from './remedies';

type Item = vscode.QuickPickItem & { gateway?: Gateway; command?: vscode.Command };

const action = (icon: string, command: vscode.Command): Item => ({ label: `$(${icon}) ${command.title}`, command });

/** Where one file runs from now on. */
export async function chooseCluster({ connections }: Context, uri?: unknown): Promise<void> {
  const file = await sqlFile(uri);
  const current = connections.of(file);
  const place = (label: string, description: string, gateway?: Gateway): Item => ({
    label,
    description: gateway?.name === current?.name ? t('{0} (current)', description) : description,
    gateway,
  });
  const ofExisting: Item[] = [
    action('key', setCredentials(current?.name)),
    action('gear', editClusters(current?.name)),
    action('trash', { title: t('Remove Cluster…'), command: 'lakelab.removeCluster' }),
  ];
  const { gateway, command } = await pick<Item>(
    [
      place(`$(vm) ${t('Embedded')}`, t('Flink on this machine')),
      ...connections.all.map((each) => place(`$(cloud) ${each.name}`, each.url, each)),
      { label: '', kind: vscode.QuickPickItemKind.Separator },
      action('add', { title: t('Add Cluster…'), command: 'lakelab.addCluster', arguments: [file] }),
      ...(connections.all.length > 0 ? ofExisting : []),
    ],
    { placeHolder: t('Where should {0} run?', path.basename(file.path)) },
  );
  await (command ? applyRemedy(command) : connections.choose(file, gateway));
}

async function sqlFile(given: unknown): Promise<vscode.Uri> {
  if (given instanceof vscode.Uri) return given;
  const notebook = vscode.window.activeNotebookEditor?.notebook;
  if (notebook?.notebookType === NOTEBOOK) return notebook.uri;
  const document = await runnableDocument();
  if (languageOf(document) === 'sql') return document.uri;
  throw new LakelabError('not-on-cluster', t('Only SQL runs on a cluster. Open a .sql file first.'), {
    blame: 'setup',
  });
}
