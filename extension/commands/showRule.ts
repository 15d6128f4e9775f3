import * as vscode from 'vscode';
import { pageOf } from '../../server/pom/pages';
import type { Context } from '../context';
import { messageLanguage } from '../localise';

export async function showRule(_: Context, code: string): Promise<void> {
  await vscode.commands.executeCommand('markdown.showPreview', vscode.Uri.file(pageOf(code, messageLanguage)));
}
