import * as vscode from 'vscode';
import { name, publisher } from '../../package.json';

export async function gettingStarted(): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', `${publisher}.${name}#start`);
}
