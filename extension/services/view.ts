import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { ownWarehouse } from '../../server/engine/warehouse';
import { SERVICE_NAMES } from '../../server/services/description';
import { Service, type Serving } from '../../server/services/service';
import { topicsOf, watchTopics } from '../../server/services/topics';
import type { Context } from '../context';
import { SteadyTree } from '../views/steadyTree';

export interface Topic {
  kafka: Service;
  name: string;
}

/** Those of the file in front, and any others that are running. */
export function servicesInSight({ lab, documents }: Context): Service[] {
  const workspace = documents.workspaceOf();
  const here = SERVICE_NAMES.map((name) => lab.services.get(name, { workspace, warehouse: ownWarehouse(workspace) }));
  return [...new Set([...here, ...lab.services.all.filter((each) => each.serving ?? each.isStarting)])];
}

export function registerServicesView(context: Context): vscode.Disposable {
  const topicsIn = async (kafka: Service) => (await topicsOf(kafka)).map((name) => ({ kafka, name }));
  const tree = new SteadyTree<Service | Topic>('lakelab.services', {
    childrenOf: (parent) => (parent instanceof Service ? topicsIn(parent) : servicesInSight(context)),
    itemOf: (node) => (node instanceof Service ? serviceItem(node, context) : topicItem(node)),
  });
  const watched = new WeakSet<Serving>();
  context.lab.services.on('change', () => {
    tree.update();
    for (const service of context.lab.services.all) {
      if (service.name !== 'kafka' || !service.serving || watched.has(service.serving)) continue;
      watched.add(service.serving);
      watchTopics(service, service.serving.lost, tree.update);
    }
  });
  return vscode.Disposable.from(
    tree,
    context.documents.onDidChangeActive(tree.update),
    vscode.window.onDidChangeActiveNotebookEditor(tree.update),
  );
}

async function serviceItem(service: Service, { documents }: Context): Promise<vscode.TreeItem> {
  const { name, description, serving, failure, folder, home } = service;
  const [state, icon, colour, words] = service.isStarting
    ? ['running', 'loading~spin', 'progressBar.background', t('starting')]
    : serving
      ? ['running', 'vm-running', 'testing.iconPassed', serving.address]
      : failure
        ? ['stopped', 'error', 'testing.iconFailed', t('failed')]
        : ['stopped', 'vm-outline', 'descriptionForeground', t('stopped')];
  const hasTopics = name === 'kafka' && (await topicsOf(service)).length > 0;
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return Object.assign(
    new vscode.TreeItem(`${description.title} ${description.version}`, hasTopics ? Expanded : None),
    {
      // The editor would remember that it had nothing to unfold.
      id: `${folder}/${hasTopics}`,
      description: home.workspace === documents.workspaceOf() ? words : `${words} · ${path.basename(home.workspace)}`,
      tooltip:
        failure?.message ??
        t('A script asks for it with "{0}". Its data is in {1}.', `-- lakelab: service ${name}`, folder),
      iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour)),
      contextValue: state,
    },
  );
}

function topicItem(topic: Topic): vscode.TreeItem {
  return Object.assign(new vscode.TreeItem(topic.name), {
    iconPath: new vscode.ThemeIcon('list-ordered'),
    tooltip: t('Show its newest messages'),
    command: { title: topic.name, command: 'lakelab.showTopic', arguments: [topic] },
  });
}
