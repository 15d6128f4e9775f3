import { t } from '@vscode/l10n';
import path from 'node:path';
import { terminalLanguage } from '../common/language';
import { LineIndex, readText } from '../common/text';
import type { RunListener } from '../engine/run';
import { createScratch, removeScratch } from '../engine/scratch';
import { ownWarehouse } from '../engine/warehouse';
import { cachedCopy, filesOfLesson } from '../labs/lessonFiles';
import { allLessons, readLesson } from '../labs/lessons';
import { isProgramCell, programIn, runProgram } from '../labs/programs';
import { parseCells, printCells } from '../sql/cells';
import { type CourseOptions, listCourse, plainProse } from './course';
import { print } from './reporter';
import { type LabTerminal, withLab } from './setUp';

export interface LabOptions extends CourseOptions {
  warehouse?: string;
}

interface OpenLesson {
  text: string;
  file?: string;
  /** Where its data and programs are, if it has any. */
  folder?: string;
}

/** Runs a shipped lesson, or a file. Unless a warehouse is named, it leaves no tables behind, and so can be run again. */
export function runLesson(name: string | undefined, options: LabOptions): Promise<number> {
  return withLab(options, async (terminal) => {
    if (options.list || !name) return listCourse(await allLessons(terminalLanguage()), options);
    const lesson = await open(name, terminal);
    const scratch = createScratch();
    try {
      await play(lesson, scratch, options, terminal);
      return 0;
    } finally {
      await terminal.lab.dispose();
      await removeScratch(scratch);
    }
  });
}

async function open(name: string, { toolchain, task }: LabTerminal): Promise<OpenLesson> {
  if (/\.f?sql$/i.test(name)) {
    const file = path.resolve(name);
    return { text: await readText(file), file, folder: path.dirname(file) };
  }
  const [{ text }, files] = await Promise.all([readLesson(name, terminalLanguage()), filesOfLesson(name)]);
  return { text, folder: files.length > 0 ? await cachedCopy(files, toolchain.cache, task) : undefined };
}

async function play({ text, file, folder }: OpenLesson, scratch: string, options: LabOptions, terminal: LabTerminal) {
  const { lab, reporter, progress, task, fail } = terminal;
  const workspace = folder ?? scratch;
  const cells = cellsOf(text, workspace);
  const unread = options.json ? [] : cells.filter(({ kind }) => kind === 'prose');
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

  const warehouse = options.warehouse ? path.resolve(options.warehouse) : folder && ownWarehouse(scratch);
  const script = { language: 'sql' as const, text, file, workspace, warehouse, stack: options, session: 'lesson' };
  const code = cells.filter(({ kind }) => kind === 'code');
  // Without programs between its cells, a lesson is one script.
  if (!code.some(({ program }) => program)) await lab.runSql(script, listener, task);
  else {
    for (const { span, line, program } of code) {
      await readUpTo(line);
      if (!program) await lab.runSql({ ...script, span }, listener, task);
      else {
        progress.note(t('Running {0}', program));
        await runProgram(lab, program, workspace, (event) => reporter.event(event), task);
        if (!options.json) await print('\n');
      }
    }
  }
  task.signal.throwIfAborted();
  await readUpTo(Infinity);
}

function cellsOf(text: string, folder: string) {
  const notebook = parseCells(text);
  const [{ spans }, lines] = [printCells(notebook), new LineIndex(text)];
  return notebook.cells.map(({ kind, value }, index) => {
    const span = spans[index] ?? { start: 0, end: 0 };
    const program = kind === 'code' && isProgramCell(value) ? programIn(text, span, folder) : undefined;
    return { kind, value, span, line: lines.positionAt(span.start).line, program };
  });
}
