import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Context } from '../context';

/** What a click on the status bar offers. */
export async function showMenu({ lab }: Context): Promise<void> {
  const ofEngine = [
    { label: `$(globe) ${t('Open Flink Web UI')}`, command: 'lakelab.openWebUi' },
    { label: `$(debug-stop) ${t('Stop Engine')}`, command: 'lakelab.stopEngine' },
  ];
  const choice = await vscode.window.showQuickPick([
    { label: `$(output) ${t('Show Paimon Log')}`, command: 'lakelab.showLog' },
    ...(lab.engines.all.length > 0 ? ofEngine : []),
    { label: `$(cloud) ${t('Choose Where to Run…')}`, command: 'lakelab.chooseCluster' },
    { label: `$(versions) ${t('Choose Paimon and Flink Versions…')}`, command: 'lakelab.chooseStack' },
    { label: `$(trash) ${t('Reset Warehouse…')}`, command: 'lakelab.resetWarehouse' },
    { label: `$(checklist) ${t('Check My Setup')}`, command: 'lakelab.checkSetup' },
  ]);
  if (choice) await vscode.commands.executeCommand(choice.command);
}
