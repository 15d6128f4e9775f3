import { execa } from 'execa';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import which from 'which';

const PREFIX = path.resolve('.test', 'code-server');
// Not bin/code-server, which runs whatever node is on the PATH, and splits its arguments at spaces.
const NODE = path.join(PREFIX, 'bin', 'node');
const ENTRY = path.join(PREFIX, 'share', 'code-server', 'out', 'node', 'entry.js');

export const hasCodeServer = () => existsSync(ENTRY);

async function install() {
  const shown = execa({ stdio: 'inherit' });
  if (!hasCodeServer()) await shown`micromamba create -y -q -p ${PREFIX} -c conda-forge code-server=4.114.0`;
  if (await which(process.env.CHROMIUM ?? 'chromium', { nothrow: true })) return;
  const apt = process.getuid() === 0 ? ['apt-get'] : ['sudo', 'apt-get'];
  await shown`${apt} update -qq`;
  await shown`${apt} install -y -qq chromium fonts-wqy-microhei`;
}

/** VS Code in a browser, on loopback, for machines that cannot download the desktop one. */
export async function startCodeServer({ profile, folders, vsix, workspace, flags }) {
  await install();
  const env = { EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: profile, PORT: undefined, VSCODE_IPC_HOOK_CLI: undefined };
  const common = [ENTRY, '--config', path.join(profile, 'config.yaml'), ...folders];
  await execa(NODE, [...common, '--install-extension', vsix], { env });
  const serving = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-update-check', '--disable-proxy'];
  const server = execa(NODE, [...common, ...serving, ...flags], { env, detached: true, reject: false });
  let isKilled = false;
  const kill = () => (isKilled ||= server.nodeChildProcess.exitCode !== null || process.kill(-server.pid, 'SIGKILL'));
  process.once('exit', kill);
  let url;
  for await (const line of createInterface(server.stdout)) if ((url = /listening on (http:\S+)/.exec(line)?.[1])) break;
  if (!url) throw new Error(`code-server did not start: ${(await server).stderr}`);

  const browser = await chromium.launch({
    executablePath: await which(process.env.CHROMIUM ?? 'chromium'),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.newPage({ viewport: { width: 1400, height: 850 }, locale: 'en-US', permissions });
  await page.goto(`${url}?folder=${encodeURIComponent(workspace)}`);
  return {
    page,
    close: async () => {
      await browser.close();
      kill();
    },
  };
}
