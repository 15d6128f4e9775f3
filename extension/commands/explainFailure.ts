import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { refuseIfTooLarge } from '../../server/common/text';
import { explain } from '../../server/failures/explain';
import { applyRemedy, pomRemediesFor, withoutLinks } from '../remedies';

/** Explains the selection; else the editor's text, if that has a trace in it; else the clipboard. */
export async function explainFailure(): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const whole = editor?.document.getText() ?? '';
  const shown = editor?.document.getText(editor.selection).trim() || (/^\s+at [\w$.]+[/(]/m.test(whole) ? whole : '');
  await showExplanation(shown || (await vscode.env.clipboard.readText()));
}

export async function showExplanation(log: string): Promise<void> {
  refuseIfTooLarge(t('The log'), log.length);
  const [first, ...others] = explain(log);
  if (!first) return;
  const also = others.slice(0, 3).map(({ code, message }) => t('Also in this log ({0}): {1}', code, message));
  const detail = [first.message, ...also].map(withoutLinks).join('\n\n');
  const title = first.isHarmless ? t('Harmless: {0}', first.code) : t('Cause: {0}', first.code);
  await applyRemedy(
    await vscode.window.showInformationMessage(title, { modal: true, detail }, ...pomRemediesFor(first.code)),
  );
}
