// What `lakelab lab` and `lakelab tour` share.

import { COURSE_LINK } from '../labs/lessons';
import { colours } from './colours';
import { print, printJson } from './reporter';
import { printable } from './printable';
import type { ToolOptions } from './terminal';

/** One whose label only repeats the end of its path. */
const FILE_LINK = /\[([^\]]+)\]\(((?:[^)]*\/)?\1)\)/g;

export interface CourseOptions extends ToolOptions {
  list?: boolean;
}

export async function listCourse(all: { name: string; title: string; summary: string }[], { json }: CourseOptions) {
  const width = Math.max(...all.map(({ name }) => name.length));
  if (json) await printJson(all.map(({ name, title, summary }) => ({ name, title, summary })));
  else await print(all.map(({ name, title }) => `${colours.cyan(name.padEnd(width))}  ${title}\n`).join(''));
  return 0;
}

/** Markdown reads well as it is, but for its links and its hidden answers. */
export function plainProse(markdown: string): string {
  const lines = markdown
    .replace(
      COURSE_LINK,
      (_, label: string, kind: string, name: string) => `${label} (lakelab ${kind === 'tour' ? kind : 'lab'} ${name})`,
    )
    .replace(FILE_LINK, '$2')
    .replace(/<\/details>\n*|<details>|<\/?summary>/g, '')
    .trim()
    .split('\n');
  return lines.map((line) => (line.startsWith('#') ? colours.bold(printable(line)) : printable(line))).join('\n');
}
