import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../../server/common/errors';
import { Job } from '../../server/engine/job';
import type { Context } from '../context';

export async function openWebUi({ lab }: Context, job?: unknown): Promise<void> {
  const latest = lab.engines.all.toSorted((a, b) => b.lastUsedAt - a.lastUsedAt)[0];
  const url = job instanceof Job ? job.webUi : (latest?.jvm.webUi ?? lab.jobs.at(-1)?.webUi);
  if (!url) {
    throw new LakelabError('engine-stopped', t('No engine is running. Run a statement first.'), { blame: 'setup' });
  }
  await vscode.env.openExternal(vscode.Uri.parse(url));
}
