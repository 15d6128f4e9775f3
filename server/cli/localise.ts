// Each bundle of the command line has its own copy of t(), and imports this first: some texts are made as modules load.

import { config } from '@vscode/l10n';
import path from 'node:path';
import { terminalLanguage } from '../common/language';
import { packageRoot } from '../packageRoot';

const language = terminalLanguage();
if (language !== 'en') config({ fsPath: path.join(packageRoot, 'l10n', `bundle.l10n.${language}.json`) });
