import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { LakelabError } from '../server/common/errors';

/** SQL, Java and a pom can each run any program. */
export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  const message = t('Lakelab runs nothing in Restricted Mode. Trust this folder first.');
  throw new LakelabError('untrusted-workspace', message, { blame: 'setup' });
}
