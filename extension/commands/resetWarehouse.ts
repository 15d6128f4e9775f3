import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { ownWarehouse } from '../../server/engine/warehouse';
import type { Context } from '../context';
import { requireTrust } from '../trust';

export async function resetWarehouse({ lab, documents, problems }: Context, uri?: unknown): Promise<void> {
  requireTrust();
  const script = uri instanceof vscode.Uri ? uri : undefined;
  const workspace = documents.workspaceOf(script);
  const warehouse = ownWarehouse(workspace);
  if (!existsSync(warehouse)) {
    void vscode.window.showInformationMessage(t('There is nothing to reset: {0} does not exist.', warehouse));
    return;
  }
  const detail = t(
    "This stops the running jobs and deletes {0}, with the services' data and the checkpoints. It cannot be undone.",
    warehouse,
  );
  const question = t('Delete every table in the warehouse?');
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, t('Delete')))) return;
  await lab.resetWarehouse(workspace);
  if (script) problems.clear(script);
  void vscode.window.showInformationMessage(t('The warehouse is empty.'));
}
