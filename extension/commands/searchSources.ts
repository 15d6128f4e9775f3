import * as vscode from 'vscode';

export async function searchSources(): Promise<void> {
  await vscode.commands.executeCommand('actions.find');
}
