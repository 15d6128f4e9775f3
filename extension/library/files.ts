import path from 'node:path';
import * as vscode from 'vscode';
import { isSafeEntry, splitLibraryFile } from '../../server/sources/libraryFiles';
import { readCheckouts } from '../settings';

/** It is there to be read, and not run. A checkout that is open as the workspace is the user's own code. */
export function isLibrarySource(uri: vscode.Uri): boolean {
  if (uri.scheme !== 'file' || !/\.(java|scala)$/.test(uri.path)) return false;
  if (splitLibraryFile(uri.fsPath)) return true;
  const holds = (checkout: string) => isSafeEntry(path.relative(checkout, uri.fsPath).replaceAll(path.sep, '/'));
  return !vscode.workspace.getWorkspaceFolder(uri) && readCheckouts().some(holds);
}
