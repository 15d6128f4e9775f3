import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { canRun, checkSetup as check } from '../../server/setup/check';
import { describeSetup, describeVerdict } from '../../server/setup/wording';
import type { Context } from '../context';
import { applyRemedy, settingRemediesFor, withoutLinks } from '../remedies';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';

export async function checkSetup({ lab, pages }: Context): Promise<void> {
  requireTrust();
  const task = new ProgressTask();
  const setup = await check(lab.settings().toolchain, task).finally(() => task.hide());
  await pages.show(t('Lakelab Setup'), describeSetup(setup));

  const [first] = setup.problems;
  const message = withoutLinks([describeVerdict(setup), first?.message ?? ''].join(' ').trim());
  const offers = [
    ...(first ? settingRemediesFor(first.code) : []),
    ...(setup.caches.bytes > 0 ? [{ title: t('Clear Caches…'), command: 'lakelab.clearCaches' }] : []),
  ];
  const notify = canRun(setup) ? vscode.window.showInformationMessage : vscode.window.showErrorMessage;
  void notify(message, ...offers).then(applyRemedy);
}
