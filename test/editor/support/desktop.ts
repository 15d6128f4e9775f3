import { downloadAndUnzipVSCode, resolveCliArgsFromVSCodeExecutablePath } from '@vscode/test-electron';
import { execa } from 'execa';
import path from 'node:path';
import { _electron } from 'playwright-core';

const VERSION = '1.114.0';

/** Nothing, if it cannot be downloaded or has no screen to show itself on. */
export async function findDesktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY) return undefined;
  return downloadAndUnzipVSCode({ version: VERSION, cachePath: path.resolve('.test', 'vscode') }).catch(
    () => undefined,
  );
}

export async function startDesktop(executablePath, { folders, vsix, workspace, flags }) {
  const [cli] = resolveCliArgsFromVSCodeExecutablePath(executablePath);
  await execa(cli, [...folders, '--install-extension', vsix]);
  const app = await _electron.launch({
    executablePath,
    args: [...folders, ...flags, '--no-sandbox', '--disable-updates', '--skip-release-notes', workspace],
  });
  return { page: await app.firstWindow(), close: () => app.close() };
}
