import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import type { Runtime } from '../toolchain/runtime';
import type { Launch } from './jvm';

export function sqlEngineLaunch(runtime: Runtime, cwd: string, options: string[]): Launch {
  const complaint = runtime.runner.sqlComplaint;
  if (complaint !== undefined) {
    const message = t(
      'SQL needs Flink 1.18 or newer, with flink-table-api-java-bridge. Add that to the pom, or run on the built-in stack by starting the file with "{0}".',
      '-- lakelab: stack paimon=2.0.0',
    );
    throw new LakelabError('missing-table-api', message, { blame: 'setup', detail: complaint });
  }
  return {
    runtime,
    cwd,
    main: ['lakelab.sql.SqlEngine'],
    options: (scratch) => [`-Djava.io.tmpdir=${scratch}`, '-Dlakelab.separateLog=true', ...options],
  };
}
