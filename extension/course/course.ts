import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import writeFileAtomic from 'write-file-atomic';
import { digest } from '../../server/common/cache';
import { languageOf } from '../../server/common/language';
import { filesOfLesson } from '../../server/labs/lessonFiles';
import { COURSE_LINK, readLesson } from '../../server/labs/lessons';
import { Owner } from '../owner';
import { lessonAround, lessonFolder } from './folders';

export type Kind = 'lesson' | 'tour';
export type Progress = 'started' | 'done';

/** How far the user is, and their own copies of the lessons, which they may edit. */
export class Course extends Owner {
  readonly language = languageOf(vscode.env.language);
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  constructor(private readonly extension: vscode.ExtensionContext) {
    super();
  }

  progressOf(kind: Kind, name: string): Progress | undefined {
    return this.extension.globalState.get(`progress.${kind}.${name}`);
  }

  mark(kind: Kind, name: string, progress?: Progress): void {
    if (progress === 'started' && this.progressOf(kind, name)) return;
    void this.extension.globalState.update(`progress.${kind}.${name}`, progress);
    this.changed.fire();
  }

  /** A lesson is done when its last cell has run. */
  noteRun({ notebook, index }: vscode.NotebookCell): void {
    const name = this.lessonAt(notebook.uri);
    const last = notebook.getCells().findLast(({ kind }) => kind === vscode.NotebookCellKind.Code);
    if (name) this.mark('lesson', name, last?.index === index ? 'done' : 'started');
  }

  folderOf(name: string): string {
    return lessonFolder(this.extension, name);
  }

  lessonAt(uri: vscode.Uri): string | undefined {
    return lessonAround(this.extension, uri);
  }

  /** A file that the user has edited stays as it is, unless `isFresh`. Any other follows what we ship. */
  async copyOf(wanted: string, isFresh = false): Promise<vscode.Uri> {
    const { name, text } = await readLesson(wanted, this.language);
    const linked = text.replace(COURSE_LINK, `[$1](${vscode.env.uriScheme}://${this.extension.extension.id}/$2/$3)`);
    const file = path.join(this.folderOf(name), `${name}.lesson.sql`);
    await this.write(file, linked, `lesson.written.${name}`, isFresh);
    for (const [other, content] of await filesOfLesson(name)) {
      await this.write(path.join(this.folderOf(name), other), content, `lesson.written.${name}/${other}`, isFresh);
    }
    return vscode.Uri.file(file);
  }

  /** `key` is where we remember what we wrote. */
  private async write(file: string, text: string, key: string, isFresh: boolean): Promise<void> {
    const present = existsSync(file) ? await readFile(file, 'utf8') : undefined;
    const isOurs = present === undefined || digest(present) === this.extension.globalState.get(key);
    if (present === text || !(isFresh || isOurs)) return;
    await mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, text);
    await this.extension.globalState.update(key, digest(text));
  }
}
