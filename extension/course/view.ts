import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { allLessons } from '../../server/labs/lessons';
import type { Context } from '../context';
import type { Course, Kind } from './course';

export interface CourseItem {
  kind: Kind;
  name: string;
  title: string;
  summary: string;
}

const OPENERS = { lesson: 'lakelab.openLesson', tour: 'lakelab.startTour' };

export async function itemsOf(kind: Kind, { language }: Course): Promise<CourseItem[]> {
  const all = await (kind === 'lesson' ? allLessons : (await import('../../server/tours/tour')).allTours)(language);
  return all.map(({ name, title, summary }) => ({ kind, name, title, summary }));
}

/** For a command that was given no name. */
export async function pickItem(kind: Kind, course: Course): Promise<string | undefined> {
  const items = (await itemsOf(kind, course)).map(({ name, title, summary }) => ({
    label: title,
    description: course.progressOf(kind, name) === 'done' ? `${name} $(pass)` : name,
    detail: summary,
    name,
  }));
  return (await vscode.window.showQuickPick(items, { matchOnDescription: true }))?.name;
}

/** The lessons and tours, with what is done; and the links between them. */
export function registerCourseView({ course }: Context): vscode.Disposable {
  async function groupFor(kind: Kind): Promise<vscode.TreeItem> {
    const items = await itemsOf(kind, course);
    const done = items.filter(({ name }) => course.progressOf(kind, name) === 'done');
    const label = kind === 'lesson' ? t('Lessons') : t('Source Tours');
    return Object.assign(new vscode.TreeItem(label, vscode.TreeItemCollapsibleState.Expanded), {
      id: kind,
      description: t('{0} of {1} done', done.length, items.length),
    });
  }

  function leafFor({ kind, name, title, summary }: CourseItem): vscode.TreeItem {
    const progress = course.progressOf(kind, name);
    const [icon, state] = {
      new: ['circle-large-outline', ''],
      started: ['circle-large-filled', t('started')],
      done: ['pass-filled', t('done')],
    }[progress ?? 'new'];
    return Object.assign(new vscode.TreeItem(title), {
      id: `${kind}/${name}`,
      tooltip: summary,
      iconPath: new vscode.ThemeIcon(icon ?? '', progress && new vscode.ThemeColor('testing.iconPassed')),
      accessibilityInformation: { label: `${title} ${state}` },
      contextValue: kind,
      command: { title, command: OPENERS[kind], arguments: [name] },
    });
  }

  return vscode.Disposable.from(
    vscode.window.registerTreeDataProvider<Kind | CourseItem>('lakelab.course', {
      onDidChangeTreeData: course.onDidChange,
      getChildren: (parent) =>
        typeof parent === 'string' ? itemsOf(parent, course) : parent ? [] : ['lesson', 'tour'],
      getTreeItem: (node) => (typeof node === 'string' ? groupFor(node) : leafFor(node)),
    }),
    // A notebook's text may not link to a command. Anyone can send such a link, so it takes only shipped names.
    vscode.window.registerUriHandler({
      async handleUri({ path }) {
        const [, kind, name] = /^\/(lesson|tour)\/([\w-]+)$/.exec(path) ?? [];
        if (kind) await vscode.commands.executeCommand(OPENERS[kind as Kind], name);
      },
    }),
  );
}
