import * as vscode from 'vscode';
import { translations } from '../localise';

/** Fills a webview with one of our bundles. It can load nothing else, and run no inline script. */
export function loadWebview(webview: vscode.Webview, extensionUri: vscode.Uri, bundle: string): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const urlOf = (extension: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, bundle + extension)).toString();
  const allowed = ['script', 'style', 'font'].map((kind) => `${kind}-src ${webview.cspSource}`).join('; ');
  const data = translations ? JSON.stringify(translations).replaceAll('<', '\\u003c') : '';
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="${vscode.env.language}">
<head>
  <meta charset="UTF-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}">
  <link rel="stylesheet" href="${urlOf('.css')}">
  <script id="translations" type="application/json">${data}</script>
</head>
<body><script src="${urlOf('.js')}"></script></body>
</html>`;
}
