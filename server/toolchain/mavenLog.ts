import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';

const MEGABYTES: Record<string, number> = { B: 1e-6, kB: 1e-3, MB: 1, GB: 1e3 };

/** Turns the lines that Maven prints in batch mode into progress. */
export function mavenProgress(task: Task): (line: string) => void {
  let megabytes = 0;
  return (line) => {
    const [, amount = '0', unit = 'B'] = /Downloaded from .* \(([\d.,]+) (\w+)/.exec(line) ?? [];
    megabytes += Number(amount.replace(',', '.')) * (MEGABYTES[unit] ?? 0);
    const file = /Downloading from \S+ \S+\/(\S+)/.exec(line)?.[1];
    if (file) task.report(t('Downloading {0} ({1} MB so far)', file, Math.round(megabytes)));
    if (line.startsWith('[INFO] Compiling ')) task.report(t('Compiling with Maven'));
  };
}

export function mavenFailure(log: string): LakelabError {
  const compileError = /^\[ERROR\] (.+\.java):\[(\d+),(\d+)\] (.*(?:\n {2}\S.*)*)/m.exec(log);
  if (compileError) {
    const [, file = '', line, column, message = ''] = compileError;
    // On Windows it prints /C:/work/A.java.
    const place = { file: path.resolve(file.replace(/^\/(?=\w:)/, '')), line: Number(line), column: Number(column) };
    return new LakelabError('compile-failed', message.replace(/\s+/g, ' '), { blame: 'input', place, detail: log });
  }
  const absent = /(?:Could not find artifact|Failure to find) (\S+)|(\S+) was not found in/.exec(log);
  if (absent) {
    const message = t(
      'Maven found no {0}. Check that version, and that your mirror carries it.',
      absent[1] ?? absent[2] ?? '',
    );
    return new LakelabError('artifact-not-found', message, { blame: 'setup', detail: log });
  }
  const unreachable = /Could not transfer (?:artifact|metadata) (\S+) from\/to (\S+) \(.*?\): (.*?)(?: -> .*)?$/m.exec(
    log,
  );
  if (unreachable) {
    const message = t(
      'Maven could not download {0} from "{1}": {2}. Check the network, and the mirror and proxy in settings.xml.',
      ...unreachable.slice(1, 4),
    );
    return new LakelabError('download-failed', message, { blame: 'setup', detail: log });
  }
  const complaints = Array.from(log.matchAll(/^\[(?:FATAL|ERROR)\] +(?!\[ERROR\])(\S.*)/gm), (line) => line[1]);
  const cause = complaints[0] ?? log.trim().split('\n').at(-1) ?? '';
  const blame = log.includes('problems were encountered while processing the POMs') ? 'input' : 'setup';
  return new LakelabError('maven-failed', t('Maven failed: {0}', cause.replace(/ -> \[Help.*/, '')), {
    blame,
    detail: log,
  });
}
