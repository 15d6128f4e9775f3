import { t } from '@vscode/l10n';
import { asLakelabError, isCancellation } from '../common/errors';
import type { Task } from '../common/task';
import { SERVICES } from '../services/description';
import { jdkFor } from '../services/install';
import { findJdk, installedJdks, type Jdk } from '../toolchain/jdk';
import { mavenSettingsFile, requireMaven } from '../toolchain/maven';
import { STACK_JDKS } from '../toolchain/stack';
import type { Toolchain } from '../toolchain/toolchain';
import { type CacheUse, measureCaches } from './caches';
import { askMaven, type MavenFacts } from './mavenFacts';

export interface SetupProblem {
  /** Nothing runs while there is an error. A warning costs one feature. */
  severity: 'error' | 'warning';
  code: string;
  message: string;
}

export interface Setup {
  /** `isUsed` marks that of the built-in stack. */
  jdks: (Jdk & { isUsed: boolean })[];
  /** Absent if Maven is missing or cannot run. */
  maven?: MavenFacts & { settings: string };
  caches: CacheUse;
  problems: SetupProblem[];
}

/** Finds the tools as a run does, so that it reports what a run would meet. It downloads nothing. */
export async function checkSetup(toolchain: Toolchain, task: Task): Promise<Setup> {
  task.report(t('Checking the setup'));
  const problems: SetupProblem[] = [];
  const noting = (severity: SetupProblem['severity']) => (error: unknown) => {
    if (isCancellation(error)) throw error;
    const { code, message } = asLakelabError(error);
    problems.push({ severity, code, message });
    return undefined;
  };

  const jdk = await findJdk(STACK_JDKS, toolchain.javaHome).catch(noting('error'));
  const asking = jdk ? askMaven({ ...toolchain, jdk }, task) : requireMaven(toolchain).then(() => undefined);
  const [facts, installed, caches] = await Promise.all([
    asking.catch(noting('error')),
    installedJdks(),
    measureCaches(toolchain.cache),
  ]);
  if (jdk) for (const service of Object.values(SERVICES)) await jdkFor(service, toolchain).catch(noting('warning'));

  const others = installed.filter(({ home }) => home !== jdk?.home).map((other) => ({ ...other, isUsed: false }));
  return {
    jdks: jdk ? [{ ...jdk, isUsed: true }, ...others] : others,
    maven: facts && { ...facts, settings: mavenSettingsFile(toolchain) },
    caches,
    problems,
  };
}

export const canRun = ({ problems }: Setup): boolean => problems.every(({ severity }) => severity !== 'error');
