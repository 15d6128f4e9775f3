import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { installHint } from './installHint';
import { type Jdk, jdkEnvironment, UTF8_OPTIONS } from './jdk';
import { mavenFailure, mavenProgress } from './mavenLog';
import { runTool, type ToolResult } from './tool';
import type { Toolchain } from './toolchain';

/** All that it takes to run one of the tools. */
export interface Tools extends Toolchain {
  jdk: Jdk;
}

type Command = [file: string, ...args: string[]];

/** Gives its log. */
export async function runMaven(tools: Tools, folder: string, goals: string[], task: Task): Promise<string> {
  const settings = tools.mavenSettings ? ['--settings', path.resolve(tools.mavenSettings)] : [];
  const options = ['-XX:TieredStopAtLevel=1', ...UTF8_OPTIONS, process.env.MAVEN_OPTS ?? ''];
  const run = ([file, ...first]: Command, ...more: string[]) =>
    runTool(file, [...first, '--batch-mode', ...settings, ...more, ...goals], {
      cwd: folder,
      env: { ...jdkEnvironment(tools.jdk), MAVEN_OPTS: options.join(' ') },
      signal: task.signal,
      onLine: mavenProgress(task),
    });

  let result: ToolResult | undefined;
  for (const command of await findMavens(tools, folder)) {
    // Without it, a network's login page is kept in the local repository, under the name of a jar.
    const strict = '--strict-checksums';
    result = await run(command, strict);
    // Maven remembers a failed download for a day, though the network or the mirror may have been mended.
    if (!result.succeeded && /(was|is) cached in the local repo/.test(result.log))
      result = await run(command, strict, '-U');
    // Some private repositories have none.
    if (!result.succeeded && result.log.includes('no checksums available')) result = await run(command, '-U');
    if (result.succeeded) return result.log;
    // Else it was a wrapper that could not download its Maven, as is usual behind a mirror.
    if (result.log.includes('Scanning for projects')) break;
  }
  throw result ? mavenFailure(result.log) : missingMaven();
}

/** For when there is no JDK to run it on. */
export async function requireMaven(toolchain: Toolchain): Promise<void> {
  if ((await findMavens(toolchain, os.homedir())).length === 0) throw missingMaven();
}

function missingMaven(): LakelabError {
  return new LakelabError('missing-maven', `${t('Maven was not found.')} ${installHint('maven')}`, { blame: 'setup' });
}

/** The files that steer Maven from outside a project. */
export function mavenSettingsFile(toolchain: Toolchain): string {
  return path.resolve(toolchain.mavenSettings ?? path.join(os.homedir(), '.m2', 'settings.xml'));
}

async function findMavens({ mavenPath }: Toolchain, folder: string): Promise<Command[]> {
  if (mavenPath) return [[await chosenMaven(mavenPath)]];
  const onWindows = process.platform === 'win32';
  const wrapper = path.join(folder, onWindows ? 'mvnw.cmd' : 'mvnw');
  // Through sh, because a wrapper that came in a zip is not executable.
  const wrappers: Command[] = !existsSync(wrapper) ? [] : onWindows ? [[wrapper]] : [['sh', wrapper]];
  const folders = [process.env.PATH, ...usualFolders()].filter(Boolean).join(path.delimiter);
  const installed = await which('mvn', { path: folders, nothrow: true });
  return installed ? [...wrappers, [installed]] : wrappers;
}

async function chosenMaven(chosen: string): Promise<string> {
  for (const candidate of [path.resolve(chosen, 'bin', 'mvn'), chosen]) {
    const found = await which(candidate, { nothrow: true });
    if (found) return path.resolve(found);
  }
  const message = t(
    '{0} is not Maven. Choose its folder or its mvn, or choose none and Lakelab will find one.',
    chosen,
  );
  throw new LakelabError('missing-maven', message, { blame: 'setup' });
}

/** An editor that was started from the dock or the start menu may not have the shell's PATH. */
function usualFolders(): string[] {
  const homes = [
    process.env.MAVEN_HOME,
    process.env.M2_HOME,
    path.join(os.homedir(), '.sdkman', 'candidates', 'maven', 'current'),
    path.join(os.homedir(), 'scoop', 'apps', 'maven', 'current'),
    ...(process.platform === 'win32' ? [] : ['/opt/homebrew', '/usr/local', '/opt/maven', '/usr/share/maven']),
  ];
  return homes.flatMap((home) => (home ? [path.join(home, 'bin')] : []));
}
