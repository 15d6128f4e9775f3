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

const TOOL_CODES = ['missing-jdk', 'missing-maven', 'download-failed'];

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
  remedies.push(...settingRemediesFor(error.code));
  if (TOOL_CODES.includes(error.code)) offer(t('Check My Setup'), 'lakelab.checkSetup');
  if (error.facts.detail) offer(t('Show Trace'), 'lakelab.showTrace', error.facts.detail);
  return remedies;
}

export function settingRemediesFor(code: string): vscode.Command[] {
  const setting = SETTING_BY_CODE[code];
  return setting ? [{ title: t('Open Settings'), command: 'workbench.action.openSettings', arguments: [setting] }] : [];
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
