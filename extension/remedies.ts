import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { LakelabError } from '../server/common/errors';
import { usesWarehouseVariable } from '../server/engine/warehouse';
import { isRuleCode } from '../server/pom/pages';
import { connectionRemediesFor } from './gateway/remedies';

const SETTING_BY_CODE: Partial<Record<string, string>> = {
  'missing-jdk': 'lakelab.java.home',
  'missing-maven': 'lakelab.maven.path',
  'download-failed': 'lakelab.maven.settings',
  'out-of-memory': 'lakelab.java.options',
  'jvm-failed': 'lakelab.java.options',
  'bad-version': 'lakelab.stack',
};

/** What can be done about an error. The panel, the light bulb and notifications all offer the same. */
export function remediesFor(error: LakelabError, document?: vscode.TextDocument, cluster?: string): vscode.Command[] {
  const remedies = cluster ? connectionRemediesFor(error, cluster, document?.uri) : [];
  const offer = (title: string, command: string, ...args: unknown[]) =>
    remedies.push({ title, command, arguments: args });
  if (error.code === 'already-exists' && document) {
    offer(t('Add IF NOT EXISTS'), 'lakelab.addIfNotExists', document.uri, error.facts.place?.line);
    if (!cluster && usesWarehouseVariable(document.getText()))
      offer(t('Reset Warehouse…'), 'lakelab.resetWarehouse', document.uri);
  }
  if (error.facts.pom) remedies.push(...pomRemediesFor(error.code, vscode.Uri.file(error.facts.pom)));
  if (error.code === 'untrusted-workspace') offer(t('Manage Trust'), 'workbench.trust.manage');
  const setting = SETTING_BY_CODE[error.code];
  if (setting) offer(t('Open Settings'), 'workbench.action.openSettings', setting);
  if (error.facts.detail) offer(t('Show Trace'), 'lakelab.showTrace', error.facts.detail);
  return remedies;
}

/** The doctor's fix for a failure, if it has one. Without a pom, the command looks for it. */
export function pomRemediesFor(code: string, pom?: vscode.Uri): vscode.Command[] {
  if (!isRuleCode(code)) return [];
  return [
    { title: t('Fix pom.xml'), command: 'lakelab.fixPom', arguments: [pom, code] },
    { title: t('Read More'), command: 'lakelab.showRule', arguments: [code] },
  ];
}

export async function applyRemedy(remedy?: vscode.Command): Promise<void> {
  if (remedy) await vscode.commands.executeCommand(remedy.command, ...((remedy.arguments ?? []) as unknown[]));
}

export async function notifyOf(error: LakelabError, document?: vscode.TextDocument): Promise<void> {
  await applyRemedy(await vscode.window.showErrorMessage(withoutLinks(error.message), ...remediesFor(error, document)));
}

/** A notification makes a link of `[text](command:…)`, and a message may quote the user's data. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}
