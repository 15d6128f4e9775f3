import path from 'node:path';
import { terminalLanguage } from '../common/language';
import { LineIndex, readText } from '../common/text';
import type { RunListener } from '../engine/run';
import { createScratch, removeScratch } from '../engine/scratch';
import { allLessons, readLesson } from '../labs/lessons';
import { parseCells, printCells } from '../sql/cells';
import { type CourseOptions, listCourse, plainProse } from './course';
import { print } from './reporter';
import { withLab } from './setUp';

export interface LabOptions extends CourseOptions {
  warehouse?: string;
}

/** Runs a shipped lesson, or a file. Unless a warehouse is named, it leaves nothing behind, and so can be run again. */
export function runLesson(name: string | undefined, options: LabOptions): Promise<number> {
  return withLab(options, async ({ lab, reporter, progress, task, fail }) => {
    if (options.list || !name) return listCourse(await allLessons(terminalLanguage()), options);
    const file = /\.f?sql$/i.test(name) ? path.resolve(name) : undefined;
    const text = file ? await readText(file) : (await readLesson(name, terminalLanguage())).text;
    const unread = options.json ? [] : proseOf(text);
    const readUpTo = async (line: number) => {
      progress.clear();
      while (unread[0] && unread[0].line < line) await print(`${plainProse(unread.shift()?.value ?? '')}\n\n`);
    };
    const listener: RunListener = async (event) => {
      if (event.type === 'statement') await readUpTo(event.line);
      if (event.type === 'job') void event.job.ended.then(() => event.job.error && fail(event.job.error));
      await reporter.event(event);
    };
    lab.on('output', (stream, output) => void reporter.event({ type: 'output', stream, text: output }));
    if (options.verbose) lab.on('log', (line) => progress.note(line));

    const workspace = createScratch();
    const warehouse = options.warehouse && path.resolve(options.warehouse);
    try {
      await lab.runSql({ language: 'sql', text, workspace, warehouse, stack: options, session: name }, listener, task);
      task.signal.throwIfAborted();
      await readUpTo(Infinity);
      return 0;
    } finally {
      await lab.dispose();
      await removeScratch(workspace);
    }
  });
}

function proseOf(text: string): { line: number; value: string }[] {
  const notebook = parseCells(text);
  const [{ spans }, lines] = [printCells(notebook), new LineIndex(text)];
  return notebook.cells.flatMap(({ kind, value }, index) =>
    kind === 'prose' ? { line: lines.positionAt(spans[index]?.start ?? 0).line, value } : [],
  );
}
