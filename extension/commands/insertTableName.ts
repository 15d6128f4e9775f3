import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { tableName } from '../../server/tables/names';
import type { Context } from '../context';
import type { TableNode } from '../tables/nodes';
import { targetOf } from './openTable';

export async function insertTableName(context: Context, node?: TableNode): Promise<void> {
  const target = await targetOf(context, node);
  if (!target) return;
  const editor = vscode.window.activeTextEditor;
  if (await editor?.edit((edit) => edit.replace(editor.selection, tableName(target)))) return;
  await vscode.env.clipboard.writeText(tableName(target));
  void vscode.window.showInformationMessage(t('No editor is in front, so the name was copied.'));
}
