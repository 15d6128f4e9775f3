import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { LINE_END } from '../common/text';
import { createScratch, removeScratch } from '../engine/scratch';
import { writeJar } from '../toolchain/jars';
import { type Jdk, jdkEnvironment, jdkTool, UTF8_OPTIONS } from '../toolchain/jdk';
import { runTool } from '../toolchain/tool';
import type { LinePair } from './classSource';
import type { CompiledClass } from './compiledClasses';
import { simpleNameOf, sourceEntryOf } from './names';
import { readZip } from './zip';

const OPTIONS = [
  '--bytecode-source-mapping=1',
  // Ends each line with a comment that has the lines of the class file that it came from.
  '--__dump_original_lines__=1',
  '--indent-string=    ',
  '--preferred-line-length=120',
  '--kt-enable=0',
  '--log-level=error',
];

/** Runs one JVM. Gives the text of each class that it could decompile, or else the failure. */
export async function runVineflower(
  jdk: Jdk,
  vineflower: string,
  classes: CompiledClass[],
  task: Task,
): Promise<(string | LakelabError)[]> {
  task.report(t('Decompiling {0}', classes.map(({ className }) => simpleNameOf(className)).join(', ')));
  const scratch = createScratch();
  try {
    await writeJar(path.join(scratch, 'in.jar'), Object.fromEntries(classes.flatMap(({ files }) => [...files])));
    // With the classes around them it restores generics, varargs and @Override.
    const around = new Set(classes.map(({ shelf }) => `--add-external=${shelf.file}`));
    const jvm = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', ...UTF8_OPTIONS, '-jar', vineflower];
    const { log } = await runTool(jdkTool(jdk, 'java'), [...jvm, ...OPTIONS, ...around, 'in.jar', 'out.jar'], {
      cwd: scratch,
      env: jdkEnvironment(jdk),
      signal: task.signal,
    });
    const texts = await readZip(path.join(scratch, 'out.jar'), () => true).catch(() => undefined);
    return classes.map(({ className }) => texts?.get(sourceEntryOf(className))?.toString() || failure(className, log));
  } finally {
    await removeScratch(scratch);
  }
}

function failure(className: string, log: string): LakelabError {
  const message = t(
    '{0} has no sources jar, and Vineflower could not decompile it. Add a checkout of its project to the setting lakelab.sources.checkouts.',
    className,
  );
  return new LakelabError('decompile-failed', message, { blame: 'setup', detail: log });
}

/** Takes Vineflower's line comments out of the text. */
export function takeLineMarks(marked: string): { text: string; lines: LinePair[] } {
  const lines: LinePair[] = [];
  const plain = marked.split(LINE_END).map((line, index) => {
    const mark = /\/\/((?: \d+)+)$/.exec(line);
    for (const compiled of mark?.[1]?.trim().split(' ') ?? []) lines.push([Number(compiled), index + 1]);
    return mark ? line.slice(0, mark.index).trimEnd() : line;
  });
  return { text: plain.join('\n'), lines };
}
