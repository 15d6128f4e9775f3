import * as vscode from 'vscode';
import type { Context } from '../context';
import { pickItem } from '../course/view';
import { NOTEBOOK } from '../notebook/serializer';

export async function openLesson({ course }: Context, name?: unknown): Promise<void> {
  const wanted = typeof name === 'string' ? name : await pickItem('lesson', course);
  if (wanted) await vscode.commands.executeCommand('vscode.openWith', await course.copyOf(wanted), NOTEBOOK);
}
