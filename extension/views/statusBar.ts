import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Runtime } from '../../server/toolchain/runtime';
import { describeStack } from '../../server/toolchain/stack';
import type { Context } from '../context';
import { fileInFront } from '../gateway/connections';
import { describePlace } from '../gateway/place';

/** The stack of the file in front, and the state of its engine. Or the cluster that it runs on. */
export function registerStatusBar({ lab, connections, documents, sqlRuns, mainRuns }: Context): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('lakelab.engine', vscode.StatusBarAlignment.Left);
  item.name = 'Lakelab';
  const runtimes = new Map<string | undefined, Runtime>();

  function update(): void {
    const { active } = documents;
    const isRunning = sqlRuns.isRunning() || mainRuns.isRunning();
    void vscode.commands.executeCommand('setContext', 'lakelab.isRunning', isRunning);
    const front = fileInFront();
    const gateway = front && connections.of(front);
    void vscode.commands.executeCommand('setContext', 'lakelab.isOnCluster', Boolean(gateway));
    item.command = gateway ? 'lakelab.chooseCluster' : 'lakelab.showMenu';
    item.backgroundColor = gateway && new vscode.ThemeColor('statusBarItem.warningBackground');
    if (gateway) return Object.assign(item, describePlace(gateway)).show();
    const runtime = active
      ? runtimes.get(active.isUntitled ? undefined : active.uri.fsPath)
      : lab.engines.all.at(-1)?.runtime;
    if (!active && !runtime) return item.hide();
    const engine = lab.engines.all.find((each) => each.runtime.key === runtime?.key);
    const [icon, state] = {
      stopped: ['circle-large-outline', active?.languageId === 'java' ? '' : t('stopped')],
      starting: ['loading~spin', t('starting')],
      ready: ['pass', t('ready')],
      busy: ['sync~spin', t('running')],
    }[active && mainRuns.isRunning(active.uri) ? 'busy' : (engine?.state ?? 'stopped')];
    const stack = runtime ? describeStack(runtime.versions) : 'Lakelab';
    item.text = `$(${icon}) ${[stack, state].filter(Boolean).join(': ')}`;
    item.tooltip = runtime && describeRuntime(runtime);
    item.show();
  }

  lab.on('change', update).on('resolved', ({ file }, runtime) => {
    runtimes.set(file, runtime);
    update();
  });
  update();
  const changes = [
    connections.onDidChange,
    documents.onDidChangeActive,
    sqlRuns.onDidChange,
    mainRuns.onDidChange,
    vscode.window.onDidChangeActiveNotebookEditor,
  ];
  return vscode.Disposable.from(item, ...changes.map((on) => on(update)));
}

function describeRuntime({ project, tools }: Runtime): string {
  const origin = project ? t('The Maven project in {0}', project.folder) : t("Lakelab's built-in stack");
  return `${origin}\nJDK ${tools.jdk.version} (${tools.jdk.home})`;
}
