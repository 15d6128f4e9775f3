import * as vscode from 'vscode';
import { showExplanation } from './explainFailure';

/** The clipboard is the only way to a terminal's selection. */
export async function explainTerminalSelection(): Promise<void> {
  const copied = await vscode.env.clipboard.readText();
  await vscode.commands.executeCommand('workbench.action.terminal.copySelection');
  const log = await vscode.env.clipboard.readText();
  await vscode.env.clipboard.writeText(copied);
  await showExplanation(log);
}
