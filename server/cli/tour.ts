import { t } from '@vscode/l10n';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { terminalLanguage } from '../common/language';
import { aborted } from '../common/task';
import { LINE_END } from '../common/text';
import { Debugger } from '../debug/debugger';
import { simpleName } from '../debug/jdwp/signatures';
import { underDebugger } from '../debug/launch';
import { allTours, readTour, type Tour } from '../tours/tour';
import { type Visit, Walk } from '../tours/walk';
import { colours } from './colours';
import { type CourseOptions, listCourse, plainProse } from './course';
import { print, printJson } from './reporter';
import { withLab } from './setUp';
import { printable } from './printable';

const LINES_AROUND = 2;

export function tour(name: string | undefined, options: CourseOptions): Promise<number> {
  return withLab(options, async ({ lab, reporter, progress, task }) => {
    if (options.list || !name) return listCourse(await allTours(terminalLanguage()), options);
    const debug = new Debugger().on('log', (text) => progress.note(text));
    const walk = new Walk(await readTour(name, terminalLanguage()), debug);
    const isRead = !options.json && process.stdin.isTTY && process.stdout.isTTY;
    const show = async (visit: Visit) => {
      progress.clear();
      await (options.json ? printJson(eventOf(visit)) : print(describe(visit, walk.tour)));
      if (isRead) {
        await print(colours.dim(t('Press Enter to go on.')));
        await Promise.race([once(process.stdin, 'data'), aborted(task.signal)]);
      }
      if (!task.signal.aborted) await debug.resume(visit.thread.id);
    };
    walk.on('visit', (visit) => void show(visit));
    walk.on('skipped', ({ title }, reason) => {
      if (options.json) void printJson({ type: 'skipped', title, reason });
      else progress.note(colours.yellow(t('Skipped "{0}". {1}', printable(title), reason)));
    });

    const source = { language: 'sql', workspace: process.cwd(), stack: options, session: 'tour' } as const;
    const preparations = { checkouts: [], configured: Promise.resolve(), task, isRestart: false };
    try {
      return await underDebugger(debug, preparations, (debugging) =>
        walk.run(debugging, async (request) => {
          await lab.runSql({ ...source, ...request }, (event) => reporter.event(event), task);
          return 0;
        }),
      );
    } finally {
      if (isRead) process.stdin.destroy();
    }
  });
}

function eventOf({ stop: { title, text }, className, method, place, values }: Visit) {
  return {
    type: 'stop',
    class: className,
    method,
    line: place?.line ?? null,
    file: place?.file,
    title,
    text,
    variables: values,
  };
}

function describe({ stop, number, className, method, place, values }: Visit, { stops }: Tour): string {
  const source = place ? readFileSync(place.file, 'utf8').split(LINE_END) : [];
  const at = place?.line ?? 0;
  const code = source.flatMap((text, index) => {
    const line = `${String(index + 1).padStart(6)} ${index + 1 === at ? '>' : ' '} ${text}`;
    return Math.abs(index + 1 - at) > LINES_AROUND ? [] : index + 1 === at ? colours.bold(line) : colours.dim(line);
  });
  return [
    '',
    `${colours.bold(colours.yellow(`${number}/${stops.length} ${printable(stop.title)}`))}  ${simpleName(className)}#${method}`,
    ...code,
    plainProse(stop.text),
    ...Object.entries(values).map(([name, value]) => `  ${colours.cyan(printable(name))} = ${printable(value)}`),
    '\n',
  ].join('\n');
}
