import { t } from '@vscode/l10n';
import { findRuntimes, getRuntime, type IJavaRuntime } from 'jdk-utils';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import { installHint } from './installHint';

export interface Jdk {
  home: string;
  major: number;
  version: string;
}

/** A JDK older than `oldest` cannot work. One newer than `newest` is taken only if there is no other. */
export interface JdkRange {
  oldest: number;
  newest: number;
}

const PROBE = { checkJavac: true, withVersion: true, withTags: true };

export async function findJdk(range: JdkRange, chosenHome?: string): Promise<Jdk> {
  if (chosenHome) return chosenJdk(chosenHome, range);
  const runtimes = await rankedRuntimes();
  const jdk = pickJdk(runtimes.flatMap(asJdk), range);
  if (jdk) return jdk;
  const found = runtimes.map(({ homedir, hasJavac, version }) => {
    return `${hasJavac ? 'JDK' : 'JRE'} ${version?.major ?? '?'} (${homedir})`;
  });
  const cause = found.length
    ? t('A JDK {0} or newer is needed, but there is only: {1}.', range.oldest, found.join(', '))
    : t('A JDK {0} or newer is needed, but none was found.', range.oldest);
  throw new LakelabError('missing-jdk', `${cause} ${installHint('jdk')}`, { blame: 'setup' });
}

export async function installedJdks(): Promise<Jdk[]> {
  return (await rankedRuntimes()).flatMap(asJdk);
}

async function rankedRuntimes(): Promise<IJavaRuntime[]> {
  const rank = (runtime: IJavaRuntime) => (runtime.isJavaHomeEnv ? 0 : runtime.isInPathEnv ? 1 : 2);
  const runtimes = await findRuntimes(PROBE);
  return runtimes.sort((a, b) => rank(a) - rank(b) || (b.version?.major ?? 0) - (a.version?.major ?? 0));
}

/** `candidates` are in the order that the user would expect. */
export function pickJdk(candidates: Jdk[], { oldest, newest }: JdkRange): Jdk | undefined {
  const usable = candidates.filter((jdk) => jdk.major >= oldest);
  return usable.find((jdk) => jdk.major <= newest) ?? usable.sort((a, b) => a.major - b.major)[0];
}

async function chosenJdk(home: string, range: JdkRange): Promise<Jdk> {
  const runtime = await getRuntime(path.resolve(home), PROBE);
  const jdk = runtime && pickJdk(asJdk(runtime), range);
  if (jdk) return jdk;
  const message = t(
    '{0} is not a JDK {1} or newer. Choose the folder that holds bin/javac, or choose none and Lakelab will find one.',
    home,
    range.oldest,
  );
  throw new LakelabError('missing-jdk', message, { blame: 'setup' });
}

function asJdk({ homedir, hasJavac, version }: IJavaRuntime): Jdk[] {
  return hasJavac && version ? [{ home: homedir, major: version.major, version: version.java_version }] : [];
}

export function jdkTool(jdk: Jdk, name: 'java' | 'javac'): string {
  return path.join(jdk.home, 'bin', process.platform === 'win32' ? `${name}.exe` : name);
}

/** Before JDK 18 the system's code page is the default, for files and for output. */
export const UTF8_OPTIONS = ['file', 'stdout', 'stderr', 'sun.stdout', 'sun.stderr'].map(
  (name) => `-D${name}.encoding=UTF-8`,
);

export function jdkEnvironment(jdk: Jdk): NodeJS.ProcessEnv {
  // On Linux the locale decides which file names Java can spell, and the user's may be ASCII or not installed.
  return { JAVA_HOME: jdk.home, ...(process.platform === 'linux' && { LC_ALL: 'C.UTF-8' }) };
}
