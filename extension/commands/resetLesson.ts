import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Context } from '../context';
import type { CourseItem } from '../course/view';
import { pickItem } from '../course/view';
import { openLesson } from './openLesson';

export async function resetLesson(context: Context, item?: Partial<CourseItem>): Promise<void> {
  const { lab, course } = context;
  const inFront = vscode.window.activeNotebookEditor?.notebook.uri;
  const name = item?.name ?? (inFront && course.lessonAt(inFront)) ?? (await pickItem('lesson', course));
  const detail = t('This deletes its tables, and undoes your edits to its text and its files.');
  if (
    !name ||
    !(await vscode.window.showWarningMessage(t('Start "{0}" afresh?', name), { modal: true, detail }, t('Reset')))
  )
    return;
  await lab.resetWarehouse(course.folderOf(name));
  lab.closeSession((await course.copyOf(name, true)).toString());
  course.mark('lesson', name);
  await openLesson(context, name);
  await vscode.commands.executeCommand('workbench.action.files.revert');
  await vscode.commands.executeCommand('notebook.clearAllCellsOutputs');
}
