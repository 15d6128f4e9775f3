import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';

export interface JvmExit {
  status?: number;
  signal?: string;
  /** We ended it ourselves. */
  wasStopped: boolean;
  /** The last of what it wrote. */
  log: string;
}

/** What to tell whoever was waiting for a JVM that has ended. */
export function jvmDeath({ status, signal, wasStopped, log: detail }: JvmExit): LakelabError {
  const lacking = /Terminating due to java\.lang\.OutOfMemoryError: (.*)/.exec(detail)?.[1];
  if (lacking) {
    const message = t(
      'Java ran out of memory ({0}). Give it more, such as -Xmx4g, with the setting lakelab.java.options or --jvm-option. The next run starts a new JVM.',
      lacking,
    );
    return new LakelabError('out-of-memory', message, { blame: 'input', detail });
  }
  if (wasStopped) {
    return new LakelabError('engine-stopped', t('The engine was stopped. The next run starts a new one.'), {
      blame: 'input',
    });
  }
  if (/Could not create the Java Virtual Machine|Error occurred during initialization of/.test(detail)) {
    const cause = detail
      .split('\n')
      .filter((line) => line && !/^(Error:| Error occurred|Picked up)/.test(line))
      .slice(0, 2);
    const message = t(
      'Java could not start: {0}. Check lakelab.java.options, --jvm-option and JAVA_TOOL_OPTIONS.',
      cause.join(': '),
    );
    return new LakelabError('jvm-failed', message, { blame: 'setup', detail });
  }
  const message = signal
    ? t(
        'The JVM was killed ({0}), by another program or for lack of memory. What was committed is safe, and the next run starts a new one.',
        signal,
      )
    : t(
        'The JVM ended by itself, with exit code {0}. What was committed is safe, and the next run starts a new one.',
        status ?? '?',
      );
  return new LakelabError('engine-died', message, { blame: 'input', detail });
}
