// How two windows, or a window and a terminal, share the service of one folder.

import { t } from '@vscode/l10n';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { isAlive, isInUse, type Owned } from '../common/processes';
import { isServed, type Ports } from './ports';
import type { Server } from './server';

export interface LastRun extends Owned {
  ports: Ports;
}

const fileIn = (folder: string) => path.join(folder, 'last-run.json');

export function readLastRun(folder: string): Promise<LastRun | undefined> {
  return readFile(fileIn(folder), 'utf8')
    .then((text) => JSON.parse(text) as LastRun)
    .catch(() => undefined);
}

export function writeLastRun(folder: string, run: LastRun): Promise<void> {
  return writeFileAtomic(fileIn(folder), JSON.stringify(run), { fsync: false });
}

/** The server that another Lakelab runs in this folder. */
export async function borrow(last: LastRun | undefined, signal?: AbortSignal): Promise<Server | undefined> {
  if (!last || !(await isInUse(last, signal)) || !(await isServed(last.ports.port ?? 0))) return undefined;
  return { pid: last.pid, ports: last.ports, exited: watch(last.pid) };
}

async function watch(pid: number): Promise<string> {
  while (isAlive(pid)) await sleep(500, undefined, { ref: false });
  return t('the Lakelab that started it has ended it');
}
