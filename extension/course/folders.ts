import path from 'node:path';
import type * as vscode from 'vscode';

/** Each lesson has a folder to itself, and so a warehouse. */
export function lessonFolder({ globalStorageUri }: vscode.ExtensionContext, name: string): string {
  return path.join(globalStorageUri.fsPath, 'lessons', name);
}

/** The lesson that a file is part of. */
export function lessonAround(extension: vscode.ExtensionContext, { fsPath }: vscode.Uri): string | undefined {
  const relative = path.relative(lessonFolder(extension, ''), fsPath);
  const [name, inside] = relative.split(path.sep);
  return inside && name !== '..' && !path.isAbsolute(relative) ? name : undefined;
}
