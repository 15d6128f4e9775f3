import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { describeStack, TESTED_STACKS } from '../../server/toolchain/stack';
import type { Context } from '../context';

export async function chooseStack({ documents, preparation }: Context): Promise<void> {
  const choice = await vscode.window.showQuickPick(
    [...TESTED_STACKS.map((stack) => ({ label: describeStack(stack), stack })), { label: t('Other versions…') }],
    { placeHolder: t('The versions for files that are in no Maven project, and name none themselves') },
  );
  if (!choice) return;
  if (!('stack' in choice)) return vscode.commands.executeCommand('workbench.action.openSettings', 'lakelab.stack');
  const settings = vscode.workspace.getConfiguration('lakelab.stack');
  const isGlobal = !vscode.workspace.workspaceFolders;
  await settings.update('paimon', choice.stack.paimon, isGlobal);
  await settings.update('flink', choice.stack.flink, isGlobal);
  if (documents.active) void preparation.prepare(documents.active);
}
