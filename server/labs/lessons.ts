import type { Language } from '../common/language';
import { LINE_END, readText } from '../common/text';
import { parseCells, printCells } from '../sql/cells';
import { shipped, shippedFile } from './shipped';

/** In a lesson's prose, such as `[the write path](tour:write)`. */
export const COURSE_LINK = /\[([^\]]+)\]\((tour|lesson):([\w-]+)\)/g;

export interface Lesson {
  name: string;
  title: string;
  /** Its first sentence. */
  summary: string;
  /** SQL, with its prose in comments. */
  text: string;
}

/** The file has the SQL and the English. A translation has each piece of prose, with `---` between them. */
export async function readLesson(name: string, language: Language): Promise<Lesson> {
  const file = shippedFile('lessons', name);
  const notebook = parseCells(await readText(file));
  const prose = notebook.cells.filter(({ kind }) => kind === 'prose');
  if (language !== 'en') {
    const pieces = (await readText(file.replace(/sql$/, `${language}.md`))).replace(LINE_END, '\n').split(/^---$/m);
    for (const [index, cell] of prose.entries()) cell.value = pieces[index]?.trim() ?? cell.value;
  }
  const [, title = name, summary = ''] = /^# (.*)\s+([^]*?(?:\.(?=\s|$)|。))?/.exec(prose[0]?.value ?? '') ?? [];
  return { name: name.toLowerCase(), title, summary: summary.replace(/\s+/g, ' '), text: printCells(notebook).text };
}

export function allLessons(language: Language): Promise<Lesson[]> {
  return Promise.all([...shipped('lessons').keys()].map((name) => readLesson(name, language)));
}
