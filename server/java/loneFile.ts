import { t } from '@vscode/l10n';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { javac } from '../toolchain/javac';
import type { Runtime } from '../toolchain/runtime';
import { compilerMessage } from './compilerMessage';
import { outlineJava } from './source';

/** Flink reads the class files of functions, with a library that knows no later Java. */
const NEWEST_FOR_FLINK = 21;

/** Compiles a file that no build covers, with the files beside it that it uses. Gives the folder of classes. */
export function compileLoneFile(runtime: Runtime, file: string, source: string, task: Task): Promise<string> {
  return runtime.tools.cache.get({ kind: 'programs', key: [file, source, runtime.key] }, task, async (folder) => {
    task.report(t('Compiling {0}', path.basename(file)));
    // A copy, because javac refuses a byte order mark, and a file that is not named after its class.
    const work = await mkdtemp(path.join(folder, 'build-'));
    const copy = path.join(work, 'source', nameForJavac(file, source));
    await mkdir(path.dirname(copy));
    await writeFile(copy, source);

    const into = path.join(work, 'classes');
    const root = sourceRoot(file, outlineJava(source).packageName);
    const classpath = [...runtime.steady, ...runtime.appended];
    const compile = (...more: string[]) => {
      const options = ['-parameters', '-sourcepath', root, ...more];
      return javac(runtime.tools, { sources: [copy], classpath, into, options }, task);
    };
    const readable = runtime.tools.jdk.major > NEWEST_FOR_FLINK && (await compile('--release', `${NEWEST_FOR_FLINK}`));
    // A program in newer Java still runs, as long as Flink need not read it.
    const { succeeded, log } = readable && readable.succeeded ? readable : await compile();
    if (!succeeded) {
      await rm(work, { recursive: true, force: true });
      throw compileFailure(log.replaceAll(copy, file));
    }

    const classes = await glob('**/*.class', { cwd: into });
    return {
      value: into,
      inputs: classes.map((name) => path.join(root, name.replace(/(\$.*)?\.class$/, '.java'))),
      outputs: classes.map((name) => path.join(into, name)),
    };
  });
}

export function nameForJavac(file: string, source: string): string {
  return `${outlineJava(source).publicClass ?? path.parse(file).name}.java`;
}

export function sourceRoot(file: string, packageName = ''): string {
  const folder = path.dirname(file);
  const ofPackage = path.sep + packageName.replaceAll('.', path.sep);
  return packageName && folder.endsWith(ofPackage) ? folder.slice(0, -ofPackage.length) : folder;
}

function compileFailure(log: string): LakelabError {
  // Some warnings cannot be turned off, and javac speaks four languages.
  const first = /^(.+\.java):(\d+): (?:error|错误|エラー|Fehler): (.*)\n.*\n(\s*)\^((?:\n {2,}\S.*)?)/m.exec(log);
  if (!first) return new LakelabError('compile-failed', log.split('\n', 1).join(''), { blame: 'input', detail: log });
  const [, file, line, message = '', indent = '', more = ''] = first;
  const place = { file, line: Number(line), column: indent.length + 1 };
  return new LakelabError('compile-failed', compilerMessage(message + more), {
    blame: 'input',
    place,
    detail: log,
  });
}
