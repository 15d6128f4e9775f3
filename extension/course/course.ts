import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import writeFileAtomic from 'write-file-atomic';
import { digest } from '../../server/common/cache';
import { languageOf } from '../../server/common/language';
import { COURSE_LINK, readLesson } from '../../server/labs/lessons';
import { Owner } from '../owner';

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

  /** Each has a folder to itself, and so a warehouse. */
  folderOf(name: string): string {
    return path.join(this.extension.globalStorageUri.fsPath, 'lessons', name);
  }

  lessonAt({ fsPath }: vscode.Uri): string | undefined {
    const name = path.basename(path.dirname(fsPath));
    return path.relative(this.folderOf(name), path.dirname(fsPath)) === '' ? name : undefined;
  }

  /** A copy that the user has edited stays as it is, unless `isFresh`. Any other follows what we ship. */
  async copyOf(wanted: string, isFresh = false): Promise<vscode.Uri> {
    const { name, text } = await readLesson(wanted, this.language);
    const linked = text.replace(COURSE_LINK, `[$1](${vscode.env.uriScheme}://${this.extension.extension.id}/$2/$3)`);
    const file = path.join(this.folderOf(name), `${name}.lesson.sql`);
    const key = `lesson.written.${name}`;
    const present = existsSync(file) ? await readFile(file, 'utf8') : undefined;
    const isOurs = present === undefined || digest(present) === this.extension.globalState.get(key);
    if (present !== linked && (isFresh || isOurs)) {
      await mkdir(this.folderOf(name), { recursive: true });
      await writeFileAtomic(file, linked);
      await this.extension.globalState.update(key, digest(linked));
    }
    return vscode.Uri.file(file);
  }
}
