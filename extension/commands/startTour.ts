import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import { shippedFile } from '../../server/labs/shipped';
import type { Context } from '../context';
import { pickItem } from '../course/view';
import { requireTrust } from '../trust';

/** Takes the name of a shipped tour, or a tour's file. */
export async function startTour({ course }: Context, tour?: unknown): Promise<void> {
  requireTrust();
  const wanted = tour instanceof vscode.Uri || typeof tour === 'string' ? tour : await pickItem('tour', course);
  if (!wanted) return;
  if (typeof wanted !== 'string') await vscode.workspace.save(wanted);
  const program = typeof wanted === 'string' ? shippedFile('tours', wanted) : wanted.fsPath;
  const name = t('Tour: {0}', typeof wanted === 'string' ? wanted : path.basename(program));
  const configuration = { type: 'lakelab', request: 'launch', name, program };
  await vscode.debug.startDebugging(undefined, configuration, { suppressSaveBeforeStart: true });
}
