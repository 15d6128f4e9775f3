import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { cancellation } from '../../server/common/errors';
import { Service } from '../../server/services/service';
import { queryOfTopic } from '../../server/services/topics';
import type { Context } from '../context';
import { ProgressTask } from '../running/progress';
import { requireTrust } from '../trust';
import { servicesInSight, type Topic } from './view';

export async function startService(context: Context, given?: unknown): Promise<void> {
  requireTrust();
  const service = await chosen(context, given);
  const task = new ProgressTask();
  await service.start(task).finally(() => task.hide());
}

export async function stopService(context: Context, given?: unknown): Promise<void> {
  await (await chosen(context, given)).stop();
}

export async function resetService(context: Context, given?: unknown): Promise<void> {
  requireTrust();
  const service = await chosen(context, given);
  const question = t('Delete all the data of {0}?', service.description.title);
  const detail = t('This stops it and deletes {0}. It cannot be undone.', service.folder);
  if (await vscode.window.showWarningMessage(question, { modal: true, detail }, t('Delete'))) await service.reset();
}

export async function showServiceLog(context: Context, given?: unknown): Promise<void> {
  const { logFile, description } = await chosen(context, given);
  if (existsSync(logFile)) await vscode.window.showTextDocument(vscode.Uri.file(logFile));
  else void vscode.window.showInformationMessage(t('{0} has not run in this folder yet.', description.title));
}

export async function showTopic({ pages, sqlRuns }: Context, { kafka, name }: Topic): Promise<void> {
  const document = await pages.open(`${name}.sql`, queryOfTopic(name));
  await sqlRuns.run(document, { file: undefined, workspace: kafka.home.workspace });
}

async function chosen(context: Context, given: unknown): Promise<Service> {
  if (given instanceof Service) return given;
  const items = servicesInSight(context).map((service) => ({
    label: service.description.title,
    description: service.serving?.address,
    service,
  }));
  const picked = await vscode.window.showQuickPick(items);
  if (!picked) throw cancellation();
  return picked.service;
}
