import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { clearCaches as clear, measureCaches } from '../../server/setup/caches';
import { describeClearing, describeFreed } from '../../server/setup/wording';
import type { Context } from '../context';
import { ProgressTask } from '../running/progress';

export async function clearCaches({ lab, language }: Context): Promise<void> {
  const { cache } = lab.settings().toolchain;
  const { question, detail } = describeClearing(await measureCaches(cache));
  const options = { modal: true, detail: `${detail} ${t('Running jobs and services are stopped first.')}` };
  if (!(await vscode.window.showWarningMessage(question, options, t('Delete')))) return;
  // Their JVMs run on jars in the cache.
  await lab.engines.stop();
  await lab.services.stop();
  const task = new ProgressTask();
  const freed = await language.whileStopped(() => clear(cache, task)).finally(() => task.hide());
  void vscode.window.showInformationMessage(describeFreed(freed));
}
