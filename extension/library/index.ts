import * as vscode from 'vscode';

export function registerLibrary(): vscode.Disposable {
  return vscode.Disposable.from();
}
