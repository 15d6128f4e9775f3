// The extension imports this first: some texts are made as modules load.

import { config } from '@vscode/l10n';
import * as vscode from 'vscode';
import { type Language, languageOf } from '../server/common/language';

/** What the editor has read from l10n/. There are none in English, or in a language that has no bundle. */
export const translations = vscode.l10n.bundle;

export const messageLanguage: Language = translations ? languageOf(vscode.env.language) : 'en';

if (translations) config({ contents: translations });
