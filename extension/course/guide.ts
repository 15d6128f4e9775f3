import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { simpleName } from '../../server/debug/jdwp/signatures';
import type { Visit, Walk } from '../../server/tours/walk';
import { Owner } from '../owner';
import { withoutLinks } from '../remedies';

const BUTTONS = ['lakelab.previousStop', 'lakelab.nextStop', 'lakelab.leaveTour'];

/** Explains each stop of the tour that is being walked, under its line of source. */
export class Guide extends Owner {
  private readonly comments = this.own(vscode.comments.createCommentController('lakelab.tour', 'Lakelab'));
  private current?: { walk: Walk; visits: Visit[]; shown: number; leave: () => void };
  private box?: vscode.CommentThread;

  /** Until the walk has ended. It takes the place of any other. */
  async accompany<T>(walk: Walk, leave: () => void, walking: () => Promise<T>): Promise<T> {
    this.leave();
    const mine: Guide['current'] = (this.current = { walk, visits: [], shown: -1, leave });
    walk.on('visit', (visit) => void this.show(mine.visits.push(visit) - 1));
    walk.on('skipped', ({ title }, why) => {
      void vscode.window.showWarningMessage(withoutLinks(t('Skipped "{0}". {1}', title, why)));
    });
    void vscode.commands.executeCommand('setContext', 'lakelab.isOnTour', true);
    try {
      return await walking();
    } finally {
      if (this.current === mine) {
        this.current = undefined;
        this.box?.dispose();
        void vscode.commands.executeCommand('setContext', 'lakelab.isOnTour', false);
      }
    }
  }

  /** From the latest stop, it lets the program run on. */
  async next(): Promise<void> {
    if (!this.current) return;
    const { walk, visits, shown } = this.current;
    if (shown < visits.length - 1) await this.show(shown + 1);
    else await walk.debug.resume();
  }

  async previous(): Promise<void> {
    if (this.current && this.current.shown > 0) await this.show(this.current.shown - 1);
  }

  leave(): void {
    this.current?.leave();
  }

  private async show(index: number): Promise<void> {
    const visit = this.current?.visits[index];
    if (!this.current || !visit) return;
    const { walk, visits } = this.current;
    this.current.shown = index;
    this.box?.dispose();
    this.box = undefined;
    const { stop, number, place, className, method } = visit;
    if (!place) return void vscode.window.showInformationMessage(withoutLinks(`${stop.title}: ${stop.text}`));
    const comment = {
      author: { name: stop.title },
      label: index < visits.length - 1 ? t('as it was') : `${simpleName(className)}#${method}`,
      body: bodyOf(visit, index === 0, number === walk.tour.stops.length),
      mode: vscode.CommentMode.Preview,
    };
    const line = new vscode.Range(place.line - 1, 0, place.line - 1, 0);
    this.box = Object.assign(this.comments.createCommentThread(vscode.Uri.file(place.file), line, [comment]), {
      label: t('{0}: stop {1} of {2}', walk.tour.title, number, walk.tour.stops.length),
      canReply: false,
      collapsibleState: vscode.CommentThreadCollapsibleState.Expanded,
    });
    // The debugger would centre the line, and so push the buttons out of sight.
    const { uri } = this.box;
    const { viewColumn } =
      vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath) ?? {};
    const editor = await vscode.window.showTextDocument(uri, { viewColumn, selection: line, preview: true });
    editor.revealRange(line, vscode.TextEditorRevealType.AtTop);
  }
}

function bodyOf({ stop, values }: Visit, isFirst: boolean, isLast: boolean): vscode.MarkdownString {
  const labels = [
    !isFirst && `$(arrow-left) ${t('Previous')}`,
    `**${isLast ? t('Finish') : t('Next')}** $(arrow-right)`,
    t('Leave'),
  ];
  const buttons = labels.flatMap((label, at) => (label ? `[${label}](command:${BUTTONS[at]})` : []));
  const shown = Object.entries(values).map(([name, value]) => `- ${asCode(name)} = ${asCode(value)}`);
  const body = new vscode.MarkdownString([stop.text, shown.join('\n'), buttons.join(' &emsp; ')].join('\n\n'), true);
  body.isTrusted = { enabledCommands: BUTTONS };
  return body;
}

/** Between more backticks than it has in a row, so that a value stays text. */
function asCode(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence} ${text.replace(/\s+/g, ' ')} ${fence}`;
}
