// A cell that is `-- lakelab: main FILE.java` runs that program, which lies in the lesson's folder.

import { t } from '@vscode/l10n';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { readText, type Span } from '../common/text';
import type { RunListener } from '../engine/run';
import type { Lab } from '../lab';
import { badDirective, DIRECTIVE, type Directive, directivesOf, miswritten } from '../sql/directives';
import { splitStatements } from '../sql/split';
import { tokens } from '../sql/tokens';

/** By the text of a cell of code. */
export function isProgramCell(code: string): boolean {
  return [...tokens(code)].some(
    ({ kind, text }) => kind === 'comment' && DIRECTIVE.exec(text)?.[1]?.toLowerCase() === 'main',
  );
}

/** The file that such a cell runs. */
export function programIn(text: string, cell: Span, folder: string): string {
  const [first, second] = directivesOf(text).filter(
    ({ verb, offset }) => verb === 'main' && cell.start <= offset && offset < cell.end,
  ) as [Directive, Directive?];
  if (!/\.java$/i.test(first.argument)) throw miswritten(first, 'main src/main/java/Demo.java');
  if (second ?? splitStatements(text, cell).length > 0) {
    throw badDirective(first, t('"main" needs a cell to itself. Put a blank line before and after it.'));
  }
  return path.resolve(folder, first.argument);
}

/** Rejects unless it ends with exit code 0. */
export async function runProgram(lab: Lab, file: string, workspace: string, emit: RunListener, task: Task) {
  const text = await readText(file);
  const { exitCode, error } = await lab.runMain({ language: 'java', file, text, workspace }, emit, task);
  if (exitCode === 0) return;
  const message = t('{0} has ended with exit code {1}. Its output may say why.', path.basename(file), exitCode);
  throw error ?? new LakelabError('main-failed', message, { blame: 'input' });
}
