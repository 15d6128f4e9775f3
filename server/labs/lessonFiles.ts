import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import type { Cache } from '../common/cache';
import type { Task } from '../common/task';
import { shippedFile } from './shipped';

/** Texts, by their paths from the lesson's folder. */
export type LessonFiles = [name: string, text: string][];

/** The data and programs that come with a lesson. They are in a folder that is named as its file is. */
export async function filesOfLesson(lesson: string): Promise<LessonFiles> {
  const cwd = shippedFile('lessons', lesson).replace(/\.sql$/, '');
  const names = await glob('**', { cwd, ignore: ['**/target/**'] });
  return Promise.all(names.sort().map(async (name) => [name, await readFile(path.join(cwd, name), 'utf8')]));
}

/** A folder with these files. It is the same from run to run, so Maven builds a project in it only once. */
export function cachedCopy(files: LessonFiles, cache: Cache, task: Task): Promise<string> {
  return cache.get({ kind: 'lessons', key: files }, task, async (folder) => {
    for (const [name, text] of files) {
      await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
      await writeFile(path.join(folder, name), text);
    }
    return { value: folder, outputs: files.map(([name]) => path.join(folder, name)) };
  });
}
