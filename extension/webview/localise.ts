// A webview imports this first. loadWebview puts the translations into its page.

import { config } from '@vscode/l10n';

const contents = document.getElementById('translations')?.textContent;
if (contents) config({ contents });
