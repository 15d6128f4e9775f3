import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { Cache } from '../server/common/cache';
import type { LabSettings } from '../server/lab';

const MINUTE_MS = 60_000;
const LONGEST_IDLE_MINUTES = 7 * 24 * 60;

export function readSettings(): LabSettings {
  const settings = vscode.workspace.getConfiguration('lakelab');
  const text = (key: string) => settings.get<string | null>(key)?.trim() || undefined;
  return {
    toolchain: {
      cache: new Cache(),
      javaHome: asPath(text('java.home')),
      mavenPath: asPath(text('maven.path')),
      mavenSettings: asPath(text('maven.settings')),
      jvmOptions: settings.get<string[]>('java.options', []),
    },
    usualStack: { paimon: text('stack.paimon'), flink: text('stack.flink') },
    idleMs: Math.min(settings.get('engine.idleMinutes', 15), LONGEST_IDLE_MINUTES) * MINUTE_MS,
    checkouts: readCheckouts(),
  };
}

export function readCheckouts(): string[] {
  const folders = vscode.workspace.getConfiguration('lakelab').get<string[] | null>('sources.checkouts') ?? [];
  return folders.flatMap((folder) => asPath(folder.trim()) || []);
}

/** A relative path starts at the workspace, and `~` is the home folder. */
function asPath(setting?: string): string | undefined {
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  return setting && path.resolve(workspace, setting.replace(/^~(?=[\\/]|$)/, os.homedir()));
}
