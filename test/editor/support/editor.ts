import { execa } from 'execa';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { newFolder, writeFiles } from '../../support/folders';
import { hasCodeServer, startCodeServer } from './codeServer';
import { findDesktop, startDesktop } from './desktop';
import { addEmptyLanguagePack } from './languagePack';

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'terminal.integrated.gpuAcceleration': 'off',
  'files.autoSave': 'off',
  // Dialogs that are part of the page, and so can be clicked.
  'files.simpleDialog.enable': true,
  'window.dialogStyle': 'custom',
};

/** The path of the VSIX, which is made once for a run of the tests. */
export async function packagedExtension() {
  const vsix = path.join(process.env.LAKELAB_TEST_ROOT, 'lakelab.vsix');
  if (!existsSync(vsix)) await execa`npm run package -- --out ${vsix}`;
  return vsix;
}

/** A real VS Code with the packaged extension installed, on a new folder with these files. */
export async function openEditor(files, { settings = {}, isTrusted = true, locale = 'en' } = {}) {
  const workspace = newFolder(files);
  const profile = newFolder();
  writeFiles(profile, { 'data/User/settings.json': JSON.stringify({ ...QUIET, ...settings }) });
  if (locale !== 'en') addEmptyLanguagePack(path.join(profile, 'data'), locale);
  const launch = {
    profile,
    workspace,
    vsix: await packagedExtension(),
    folders: ['--user-data-dir', path.join(profile, 'data'), '--extensions-dir', path.join(profile, 'extensions')],
    flags: ['--disable-telemetry', `--locale=${locale}`, ...(isTrusted ? ['--disable-workspace-trust'] : [])],
  };
  const desktop = !hasCodeServer() && (await findDesktop());
  const { page, close } = await (desktop ? startDesktop(desktop, launch) : startCodeServer(launch));
  page.setDefaultTimeout(60_000);
  await page.locator('.explorer-folders-view').waitFor();
  // Its commands are known by then.
  await page.locator('.activitybar').getByLabel('Lakelab').first().waitFor();
  return { ...actionsOn(page), page, workspace, close };
}

function actionsOn(page) {
  const results = page.frameLocator('iframe.webview.ready[src*="purpose=webviewView"]').frameLocator('#active-frame');

  async function pick(typed, label = typed) {
    await page.locator('.quick-input-box input').fill(typed);
    await page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  async function palette(typed, label) {
    // A webview or a terminal would keep the key for itself.
    await page.locator('.part.statusbar').focus();
    await page.keyboard.press('F1');
    await pick(typed, label);
  }

  return {
    results,
    pick,
    command: (title) => palette(`>${title}`, title),
    open: async (file) => {
      await palette(file, path.basename(file));
      await page.locator('.tab.active', { hasText: path.basename(file) }).waitFor();
    },
    goToLine: (line) => palette(`:${line}`, `line ${line}`),
    /** With plain spaces, where the editor draws no-break ones. */
    textOf: async (selector) => (await page.locator(selector).allInnerTexts()).join('\n').replaceAll('\u00a0', ' '),
    lens: (title) => page.locator('.codelens-decoration a:visible', { hasText: title }),
    /** The cells that the result grid has drawn. */
    rows: () =>
      results
        .locator('.body [role=row]')
        .evaluateAll((rows) =>
          rows.map((row) => [...row.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent)),
        ),
    /** Kept in .test/screenshots, for people to look at. */
    screenshot: (name) => page.screenshot({ path: path.resolve('.test', 'screenshots', `${name}.png`) }),
  };
}
