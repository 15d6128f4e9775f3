import { t } from '@vscode/l10n';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { diskError, type ErrorFacts, LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { LINE_END } from '../common/text';
import { compilerMessage } from '../java/compilerMessage';
import { brokenJar } from './jars';

type Finding = ErrorFacts & { code: string; message: string };

const TAB_STOP = 8;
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
  // Its warnings tell of downloads that failed but were not needed.
  const errors = log.replace(/^\[WARNING\].*/gm, '');
  const jar = /error reading (.+\.jar);/.exec(errors)?.[1];
  if (jar) return brokenJar(jar, log);
  const ofDisk = diskError(errors, { blame: 'setup', detail: log });
  if (ofDisk) return ofDisk;
  const { code, message, ...facts } = compileFailure(errors) ?? downloadFailure(errors) ?? otherFailure(errors);
  return new LakelabError(code, message, { ...facts, detail: log });
}

function compileFailure(log: string): Finding | undefined {
  const tooOld = /(?:Source|Target) option \S+ is no longer supported.*/.exec(log)?.[0];
  if (tooOld) {
    const remedy = t("Set maven.compiler.source and maven.compiler.target to 11 in the pom's properties.");
    return { code: 'compile-failed', message: `${tooOld} ${remedy}`, blame: 'input' };
  }
  const found = /^\[ERROR\] (.+\.java):\[(\d+),(\d+)\] (.*(?:\n {2}\S.*)*)/m.exec(log);
  if (!found) return undefined;
  const [, printed = '', line, column, message = ''] = found;
  // On Windows it prints /C:/work/A.java.
  const file = path.resolve(printed.replace(/^\/(?=\w:)/, ''));
  const place = { file, line: Number(line), column: columnInCharacters(file, Number(line), Number(column)) };
  return { code: 'compile-failed', message: compilerMessage(message), blame: 'input', place };
}

/** javac counts a tab as far as the next tab stop. */
function columnInCharacters(file: string, line: number, column: number): number {
  const text = existsSync(file) ? (readFileSync(file, 'utf8').split(LINE_END)[line - 1] ?? '') : '';
  let index = 0;
  for (let width = 0; width < column - 1; index++) width += text[index] === '\t' ? TAB_STOP - (width % TAB_STOP) : 1;
  return index + 1;
}

function downloadFailure(log: string): Finding | undefined {
  const absent = /(?:Could not find artifact|Failure to find) (\S+)|(\S+) was not found in/.exec(log);
  if (absent) {
    const message = t(
      'Maven found no {0}. Check that version, and that your mirror carries it.',
      absent[1] ?? absent[2] ?? '',
    );
    return { code: 'artifact-not-found', message, blame: 'setup' };
  }
  const unreachable = /Could not transfer (?:artifact|metadata) (\S+) from\/to (\S+) \(.*?\): (.*?)(?: -> .*)?$/m.exec(
    log,
  );
  if (!unreachable) return undefined;
  const message = t(
    'Maven could not download {0} from "{1}": {2}. Check the network, and the mirror and proxy in settings.xml.',
    ...unreachable.slice(1, 4),
  );
  return { code: 'download-failed', message, blame: 'setup' };
}

/** Maven quotes the XML around a fault, which in settings.xml may be a password. */
const withoutExcerpt = (cause: string) => cause.replace(/ \(position: .*/, '');

function otherFailure(log: string): Finding {
  const complaint =
    /^\[(?:FATAL|ERROR)\] +(?!\[ERROR\]|COMPILATION ERROR|Some problems were|\d+ problems? w|Error executing Maven)(\S.*)/m.exec(
      log,
    )?.[1];
  const cause = (complaint ?? log.trim().split('\n').at(-1) ?? '').replace(/ -> \[Help.*| @ *$/, '');
  if (!log.includes('problems were encountered while processing the POMs')) {
    return { code: 'maven-failed', message: t('Maven failed: {0}', withoutExcerpt(cause)), blame: 'setup' };
  }
  // It names the pom beside the line only if that is not the one being built.
  const [where = '', other, line] = / +@ (?:\S+, (.+), |.*)line (\d+), column \d+\s*$/.exec(cause) ?? [];
  const file = other ?? /The project .*?\((.+)\) has \d+ error/.exec(log)?.[1];
  const message = t('Maven failed: {0}', withoutExcerpt(cause.replace(where, '')));
  return {
    code: 'maven-failed',
    message,
    blame: 'input',
    place: file && line ? { file, line: Number(line) } : undefined,
  };
}
