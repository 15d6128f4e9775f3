import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Task } from '../../server/common/task';
import { LineIndex } from '../../server/common/text';
import { outlineJava } from '../../server/java/source';
import type { Library } from '../../server/sources/library';
import { outerNames, packageOf, simpleNameOf } from '../../server/sources/names';
import type { Spot } from '../../server/sources/reading/mentions';

export async function locateClass(library: Library, className: string, spot: Spot, task: Task) {
  const source = await library.sourceOf(className, task);
  const line = spot.line && source?.shownLine(spot.line);
  return source && locateIn(vscode.Uri.file(source.file), className, { ...spot, line });
}

/** A trace also runs through the user's own classes. A lone file need not lie in the folders of its package. */
export async function locateInWorkspace(className: string, spot: Spot): Promise<vscode.Location | undefined> {
  const [outer = ''] = outerNames(className);
  const files = await vscode.workspace.findFiles(`**/${simpleNameOf(outer)}.java`, '**/target/**', 100);
  for (const file of files) {
    const { packageName } = outlineJava(await readFile(file.fsPath, 'utf8'));
    if (packageName === (packageOf(outer) || undefined)) return locateIn(file, className, spot);
  }
  return undefined;
}

async function locateIn(uri: vscode.Uri, className: string, { line, method }: Spot): Promise<vscode.Location> {
  const text = await readFile(uri.fsPath, 'utf8');
  const lines = new LineIndex(text);
  const { declarationOf } = await import('../../server/sources/reading/declarationOf');
  const offset = line ? startOfCode(text, lines.lineStart(line)) : declarationOf(uri.path, text, className, method);
  const position = lines.positionAt(offset);
  return new vscode.Location(uri, new vscode.Position(position.line - 1, position.column - 1));
}

function startOfCode(text: string, lineStart: number): number {
  return Math.min(lineStart, text.length) + text.slice(lineStart).search(/[^ \t]|$/);
}
